#pragma once

#include "engine/plan/backend.h"

namespace bitpress {

/// ONNX with Q/DQ nodes as TensorRT 10 wants them. ONNX Runtime stands in for it on this machine.
const Backend* tensorRtBackend();

} // namespace bitpress
