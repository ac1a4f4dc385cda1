#pragma once

#include "engine/runtime/deployment.h"
#include "engine/runtime/onnx_session.h"

namespace bitpress {

/// Loads an ONNX file. One that takes a key-value cache runs as a `Decoder`, with its encoder.
Deployment deployOnnx(const fs::path& file);
/// The same on the ONNX Runtime of a device.
Deployment deployOnnxOn(const std::shared_ptr<Bridge>& bridge, const fs::path& file,
                        const Job& job);

/// Every operation of each of some calls. A generating model's call is a whole answer, in which an
/// operation's time is its sum over the steps.
std::vector<ProfiledOperation> profileOnnxCalls(const fs::path& file,
                                                const std::vector<Tensor>& inputs, int calls,
                                                const Job& job);

} // namespace bitpress
