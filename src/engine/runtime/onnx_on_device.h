#pragma once

#include "engine/graph/signature.h"
#include "engine/python/bridge.h"
#include "engine/runtime/runner.h"

namespace bitpress {

/// Runs one ONNX file as `OnnxSession` does, but on the runtime of the bridge's device.
std::unique_ptr<Runner> onnxOnDevice(std::shared_ptr<Bridge> bridge, const fs::path& file,
                                     const Signature& signature, const Job& job);

} // namespace bitpress
