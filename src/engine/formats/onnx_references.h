#pragma once

#include <filesystem>
#include <vector>

namespace bitpress {

/// The files in which an ONNX file's tensors keep their data, those of subgraphs and functions too.
/// Throws an input error if any lies outside the file's folder. Reads no weights.
std::vector<std::filesystem::path> containedDataOf(const std::filesystem::path& file);

} // namespace bitpress
