#pragma once

#include "engine/metrics/task.h"

namespace bitpress {

/// Any model that writes a text for a text, such as a translation or a summary.
const Task* translationTask();

} // namespace bitpress
