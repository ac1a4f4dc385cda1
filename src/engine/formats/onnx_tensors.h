#pragma once

// Private to the code that reads or writes ONNX's messages.

#include "engine/core/files.h"
#include "engine/core/tensor.h"

#include <onnx/onnx_pb.h>

#include <functional>

namespace bitpress {

/// A tensor of an ONNX file, whose raw bytes stay in the mapped file.
struct OnnxTensor {
    /// Without its raw data.
    onnx::TensorProto proto;
    Storage raw;
    fs::path file;

    /// Throws an input error if the message is damaged.
    static OnnxTensor parse(const Storage& message, const fs::path& file);
    static OnnxTensor of(onnx::TensorProto proto, const fs::path& file);

    Shape shape() const { return {proto.dims().begin(), proto.dims().end()}; }
    /// Nothing if its type is no `DType`. Throws an input error if the data does not fit the shape.
    std::optional<Tensor> read() const;
    /// With its data inside, wherever the file keeps that.
    onnx::TensorProto whole() const;
};

/// Visits the initializers of a file's main graph, and gives the rest of the model. Protobuf's own
/// parser would copy every weight into memory.
onnx::ModelProto readOnnxModel(const fs::path& file,
                               const std::function<void(OnnxTensor)>& visitInitializer);

onnx::TensorProto toProto(const Tensor& tensor);

} // namespace bitpress
