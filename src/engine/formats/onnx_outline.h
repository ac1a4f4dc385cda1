#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace bitpress {

/// Which module each part of an ONNX graph came from, as far as its names tell. It knows the names
/// that Bitpress, both of PyTorch's exporters and ONNX Runtime's quantizer give.
class OnnxOutline {
public:
    /// Reads no weights.
    explicit OnnxOutline(const std::filesystem::path& file);

    /// The root for one that nothing places.
    std::string ownerOf(const std::string& initializer) const;
    /// For an operation of a runtime's profile, whose name starts as that of a node or a value.
    /// Nothing for one that the runtime added.
    std::optional<std::string> originOf(const std::string& operation,
                                        const std::string& type) const;

private:
    /// By the name of a node or a value.
    std::map<std::string, std::string> m_modules;
    /// For each value, the convolution that a runtime could compute it in, and name after it.
    std::map<std::string, std::string> m_convolutions;
};

} // namespace bitpress
