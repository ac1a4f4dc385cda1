#pragma once

#include "engine/data/sources.h"

namespace bitpress {

/// A policy's training data, read through VersatIL itself.
std::unique_ptr<Dataset> openPolicyStore(const SourceRequest& request);

} // namespace bitpress
