#pragma once

#include "engine/metrics/task.h"

namespace bitpress {

const Task* segmentationTask();

} // namespace bitpress
