#pragma once

#include "engine/metrics/task.h"

namespace bitpress {

const Task* regressionTask();

/// How many values the first output has for each sample; 0 unless it is a fixed number of floats.
int64_t targetCountOf(const Signature& signature);

} // namespace bitpress
