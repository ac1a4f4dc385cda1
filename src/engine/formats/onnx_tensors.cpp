#include "engine/formats/onnx_tensors.h"

#include "engine/core/limits.h"
#include "engine/formats/containment.h"
#include "engine/formats/damage.h"
#include "engine/formats/onnx_fields.h"
#include "engine/formats/onnx_file.h"
#include "engine/formats/table.h"

namespace bitpress {
namespace {

using TensorMessage = onnx::TensorProto;

Error misfitData(const fs::path& file, std::string detail = {})
{
    return damaged(file, msg("a tensor does not fit its data"), std::move(detail));
}

Error notOnnx(const fs::path& file)
{
    return damaged(file, msg("it is not an ONNX model"));
}

Storage externalBytes(const OnnxTensor& tensor)
{
    std::map<std::string, std::string> facts{{"offset", "0"}};
    for (const onnx::StringStringEntryProto& entry : tensor.proto.external_data()) {
        facts[entry.key()] = entry.value();
    }
    const fs::path path = memberOf(tensor.file.parent_path(), facts["location"]);
    if (!fs::is_regular_file(path)) {
        throw inputError(msg("%1 keeps its weights in %2, which is missing.")
                             .with(tensor.file, facts["location"]),
                         msg("Copy or download all of the model's files."));
    }
    const Storage data = Storage::map(path);
    const auto offset = static_cast<size_t>(parseWholeNumber(facts["offset"]).value_or(-1));
    return data.part(offset,
                     facts.contains("length")
                         ? static_cast<size_t>(parseWholeNumber(facts["length"]).value_or(-1))
                         : data.size - offset);
}

Storage bytesOf(const OnnxTensor& tensor)
{
    try {
        return tensor.proto.data_location() == TensorMessage::EXTERNAL ? externalBytes(tensor)
                                                                       : tensor.raw;
    } catch (const std::out_of_range& error) {
        throw misfitData(tensor.file, error.what());
    }
}

template <typename T>
Storage listed(const google::protobuf::RepeatedField<T>& values, DType stored)
{
    return Tensor::of(std::vector<T>(values.begin(), values.end())).as(stored).extent();
}

/// The values of a tensor that lists them in a typed field. Narrow ones are listed as int32.
Storage listedBytes(const TensorMessage& proto, DType dtype)
{
    switch (dtype) {
    case DType::Float32:
    case DType::Complex64:
        return listed(proto.float_data(), DType::Float32);
    case DType::Float64:
    case DType::Complex128:
        return listed(proto.double_data(), DType::Float64);
    case DType::Int64:
        return listed(proto.int64_data(), dtype);
    default:
        return listed(proto.int32_data(), isFloating(dtype) ? DType::Int16 : dtype);
    }
}

Storage copyOf(std::string_view bytes)
{
    const Storage copy = Storage::allocate(bytes.size());
    std::ranges::copy(std::as_bytes(std::span(bytes)), copy.data);
    return copy;
}

} // namespace

OnnxTensor OnnxTensor::parse(const Storage& message, const fs::path& file)
{
    OnnxTensor tensor{.file = file};
    if (!tensor.proto.ParseFromString(
            takeFields(message, TensorMessage::kRawDataFieldNumber, true, file,
                       [&](const Storage& bytes) { tensor.raw = bytes; }))) {
        throw notOnnx(file);
    }
    requireWithin(Limit::Axes, tensor.proto.dims_size(), file.string());
    return tensor;
}

OnnxTensor OnnxTensor::of(onnx::TensorProto proto, const fs::path& file)
{
    requireWithin(Limit::Axes, proto.dims_size(), file.string());
    const Storage raw = copyOf(proto.raw_data());
    proto.clear_raw_data();
    return {std::move(proto), raw, file};
}

std::optional<Tensor> OnnxTensor::read() const
{
    const std::optional<DType> dtype = dtypeOfOnnx(proto.data_type());
    if (!dtype) {
        return std::nullopt;
    }
    try {
        const Storage stored = bytesOf(*this);
        const Storage bytes = (stored.size > 0 ? stored : listedBytes(proto, *dtype))
                                  .part(0, countOf({countOf(shape()), sizeOf(*dtype)}));
        // Protobuf puts a field at any byte.
        const bool isAligned = reinterpret_cast<uintptr_t>(bytes.data) % sizeOf(*dtype) == 0;
        const Tensor tensor(*dtype, shape(), contiguousStrides(shape()), 0,
                            isAligned ? bytes : copyOf(bytes.view()));
        bytes.release();
        return *dtype == DType::Bool
                   ? Tensor(DType::UInt8, shape(), tensor.strides(), 0, tensor.storage())
                         .as(DType::Bool)
                   : tensor;
    } catch (const std::out_of_range& error) {
        throw misfitData(file, error.what());
    }
}

onnx::TensorProto OnnxTensor::whole() const
{
    TensorMessage copy = proto;
    if (const Storage bytes = bytesOf(*this); bytes.size > 0) {
        copy.set_raw_data(bytes.view());
    }
    copy.clear_data_location();
    copy.clear_external_data();
    return copy;
}

onnx::ModelProto readOnnxModel(const fs::path& file,
                               const std::function<void(OnnxTensor)>& visitInitializer)
{
    const Storage bytes = Storage::map(file);
    rejectPlaceholderFile(file, bytes.view());
    std::string graph;
    int64_t count = 0;
    const auto takeInitializers = [&](const Storage& whole) {
        graph += takeFields(whole, onnx::GraphProto::kInitializerFieldNumber, true, file,
                            [&](const Storage& message) {
                                requireWithin(Limit::Entries, ++count, file.string());
                                visitInitializer(OnnxTensor::parse(message, file));
                            });
    };
    onnx::ModelProto model;
    if (!model.ParseFromString(
            takeFields(bytes, onnx::ModelProto::kGraphFieldNumber, true, file, takeInitializers)) ||
        (graph.empty() && count == 0) || !model.mutable_graph()->ParseFromString(graph)) {
        throw notOnnx(file);
    }
    bytes.release();
    return model;
}

onnx::TensorProto toProto(const Tensor& tensor)
{
    TensorMessage proto;
    proto.set_data_type(onnxTypeOf(tensor.dtype()));
    proto.mutable_dims()->Add(tensor.shape().begin(), tensor.shape().end());
    proto.set_raw_data(tensor.contiguous().extent().view());
    return proto;
}

} // namespace bitpress
