#pragma once

#include "engine/metrics/task.h"

namespace bitpress {

const Task* speechTask();

} // namespace bitpress
