#pragma once

#include "engine/formats/onnx_tensors.h"

#include <map>

namespace bitpress::importing {

/// An ONNX file with its functions inlined, its nodes in an order that can be run, and the data of
/// every tensor inside, but for the main graph's initializers.
struct SourceFile {
    fs::path path;
    onnx::ModelProto model;
    std::map<std::string, std::shared_ptr<const OnnxTensor>> initializers;

    /// Throws an input error if the file is damaged or beyond a limit.
    static SourceFile read(const fs::path& path);
};

} // namespace bitpress::importing
