#pragma once

#include "engine/plan/backend.h"

namespace bitpress {

const Backend* onnxBackend();

} // namespace bitpress
