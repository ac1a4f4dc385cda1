#pragma once

#include <filesystem>

namespace bitpress {

/// Throws an input error if any tensor of an ONNX file, in a subgraph or a function too, keeps its
/// data outside the file's folder. Reads no weights.
void requireOnnxDataContained(const std::filesystem::path& file);

} // namespace bitpress
