#pragma once

#include "engine/pipeline/project.h"
#include "engine/reports/grid.h"

namespace bitpress {

/// A row for each run, with what its export measured.
Grid gridOf(const std::vector<Run>& runs);

} // namespace bitpress
