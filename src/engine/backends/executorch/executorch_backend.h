#pragma once

#include "engine/plan/backend.h"

namespace bitpress {

const Backend* executorchBackend();

} // namespace bitpress
