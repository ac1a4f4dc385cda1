#pragma once

// ONNX Runtime draws other numbers on each run, so two files with a random operator could never be
// compared. They are run with that operator replaced by a hash of each element's index and of the
// result's name, which an export keeps.

#include "engine/core/files.h"

#include <onnx/onnx_pb.h>

#include <optional>

namespace bitpress {

/// Whether the node is one that `makeNoiseRepeatable` replaces.
bool drawsNoise(const onnx::NodeProto& node);
void makeNoiseRepeatable(onnx::GraphProto& graph);
/// The file's model with such noise; nothing if it draws none.
std::optional<onnx::ModelProto> withRepeatableNoise(const fs::path& file);

} // namespace bitpress
