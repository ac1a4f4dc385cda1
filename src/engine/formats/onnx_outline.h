#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace bitpress {

/// Maps the nodes and values of an ONNX graph to their PyTorch modules, going by their names. Knows
/// the naming of Bitpress, both PyTorch exporters and ONNX Runtime's quantizer.
class OnnxOutline {
public:
    /// Reads no weights.
    explicit OnnxOutline(const std::filesystem::path& file);

    /// The path of the module that owns an initializer; "" (the root) if it is unknown.
    std::string ownerOf(const std::string& initializer) const;
    /// The module of an operation in a runtime's profile, found by the node or value name that its
    /// name starts with. Nullopt for an operation that the runtime inserted.
    std::optional<std::string> originOf(const std::string& operation,
                                        const std::string& type) const;

private:
    /// Module paths, keyed by node or value name.
    std::map<std::string, std::string> m_modules;
    /// By value: the module of the Conv that a runtime may fuse with it and rename after it.
    std::map<std::string, std::string> m_convolutions;
};

} // namespace bitpress
