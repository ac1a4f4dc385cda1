#include "engine/runtime/onnx_values.h"

#include "engine/formats/onnx_file.h"

#include <onnx/defs/parser.h>

#include <algorithm>
#include <format>

namespace bitpress {
namespace {

/// Converts with the runtime's own Cast, which knows every type that it can run.
Ort::Value castValue(const Ort::Value& value, int to)
{
    // Saturation would turn a float8's infinity into its largest number.
    const bool isFloat8 = onnx::TensorProto::DataType_Name(to).starts_with("FLOAT8");
    const std::string text = std::format(
        R"(<ir_version: 11, opset_import: ["": 25]> cast (float[] x) => (float[] y) {{
           y = Cast <to = {}, saturate = {}> (x) }})",
        to, isFloat8 ? 0 : 1);
    onnx::ModelProto model;
    if (!onnx::OnnxParser::Parse(model, text.c_str()).IsOK()) {
        throw std::logic_error("the model for a cast does not parse");
    }
    onnx::GraphProto& graph = *model.mutable_graph();
    graph.mutable_input(0)->mutable_type()->mutable_tensor_type()->set_elem_type(
        elementTypeOf(value.GetTensorTypeAndShapeInfo().GetConst()));
    graph.mutable_output(0)->mutable_type()->mutable_tensor_type()->set_elem_type(to);
    Ort::SessionOptions options;
    options.SetIntraOpNumThreads(1);
    const char* input = "x";
    const char* output = "y";
    return std::move(
        sessionOf(model, options).Run(Ort::RunOptions(), &input, &value, 1, &output, 1).at(0));
}

Tensor hashesOfTexts(const Ort::Value& value)
{
    constexpr size_t exactInFloat = 1 << 24; // metrics compare in float32
    const Tensor hashes(DType::Int64, value.GetTensorTypeAndShapeInfo().GetShape());
    for (int64_t i = 0; i < hashes.count(); ++i) {
        hashes.values<int64_t>()[i] = static_cast<int64_t>(
            std::hash<std::string>()(value.GetStringTensorElement(i)) % exactInFloat);
    }
    return hashes;
}

Tensor adopt(Ort::Value value);

Tensor joinedItems(const Ort::Value& sequence)
{
    const Ort::AllocatorWithDefaultOptions allocator;
    std::vector<Tensor> parts;
    for (int i = 0; std::cmp_less(i, sequence.GetCount()); ++i) {
        Ort::Value item = sequence.GetValue(i, allocator);
        const bool isMap = !item.IsTensor();
        const Tensor values = adopt(isMap ? item.GetValue(1, allocator) : std::move(item));
        parts.push_back(values.as(DType::Float32)
                            .reshaped(isMap ? Shape{1, values.count()} : Shape{values.count()}));
    }
    return parts.empty() ? Tensor() : Tensor::concatenate(parts);
}

Tensor adopt(Ort::Value value)
{
    if (value == nullptr || !value.HasValue()) {
        return {};
    }
    if (!value.IsTensor()) {
        return joinedItems(value);
    }
    const auto info = value.GetTensorTypeAndShapeInfo();
    const int type = elementTypeOf(info.GetConst());
    if (type == onnx::TensorProto::STRING) {
        return hashesOfTexts(value);
    }
    const DType dtype = carrierOfOnnx(type);
    const auto owner = std::make_shared<Ort::Value>(
        dtypeOfOnnx(type) ? std::move(value) : castValue(value, onnxTypeOf(dtype)));
    const Storage storage{owner, static_cast<std::byte*>(owner->GetTensorMutableRawData()),
                          owner->GetTensorSizeInBytes()};
    return {dtype, info.GetShape(), contiguousStrides(info.GetShape()), 0, storage};
}

OutputForm formOfTensor(const Ort::ConstTensorTypeAndShapeInfo& info)
{
    OutputForm form{carrierOfOnnx(elementTypeOf(info))};
    const std::vector<const char*> symbols = info.GetSymbolicDimensions();
    for (const int64_t size : info.GetShape()) {
        const std::string symbol = symbols.at(form.axes.size());
        form.axes.push_back(
            size >= 0 ? Axis::fixedAt(size)
                      : Axis{.symbol = symbol, .dependsOnData = symbol.ends_with(countSuffix)});
    }
    return form;
}

} // namespace

int elementTypeOf(const Ort::ConstTensorTypeAndShapeInfo& info)
{
    // The runtime numbers its newest types otherwise than ONNX does.
    static const std::map<int, int> renumbered{{24, onnx::TensorProto::UINT2},
                                               {25, onnx::TensorProto::INT2},
                                               {26, onnx::TensorProto::FLOAT8E8M0}};
    const int type = info.GetElementType();
    return renumbered.contains(type) ? renumbered.at(type) : type;
}

Ort::Env& onnxEnvironment()
{
    // Failures arrive as exceptions, so the log would only repeat them.
    static Ort::Env instance(ORT_LOGGING_LEVEL_FATAL, "bitpress");
    return instance;
}

Ort::Session sessionOf(const onnx::ModelProto& model, const Ort::SessionOptions& options)
{
    const std::string bytes = model.SerializeAsString();
    return {onnxEnvironment(), bytes.data(), bytes.size(), options};
}

OutputForm formOf(const Ort::TypeInfo& type)
{
    switch (type.GetONNXType()) {
    case ONNX_TYPE_TENSOR:
        return formOfTensor(type.GetTensorTypeAndShapeInfo());
    case ONNX_TYPE_OPTIONAL:
        return formOf(type.GetOptionalTypeInfo().GetOptionalElementType());
    case ONNX_TYPE_SEQUENCE:
        if (type.GetSequenceTypeInfo().GetSequenceElementType().GetONNXType() == ONNX_TYPE_MAP) {
            return {DType::Float32, {Axis(), Axis()}};
        }
        [[fallthrough]];
    default:
        return {DType::Float32, {Axis()}};
    }
}

CarriedInputs carriedInputsOf(const Ort::Session& session)
{
    CarriedInputs types;
    const std::vector<std::string> names = session.GetInputNames();
    for (size_t i = 0; i < names.size(); ++i) {
        const Ort::TypeInfo type = session.GetInputTypeInfo(i);
        if (type.GetONNXType() == ONNX_TYPE_TENSOR) {
            if (const int element = elementTypeOf(type.GetTensorTypeAndShapeInfo());
                !dtypeOfOnnx(element)) {
                types[names[i]] = element;
            }
        }
    }
    return types;
}

std::vector<Tensor> runOnnx(Ort::Session& session, const CarriedInputs& carried,
                            const std::vector<std::string>& names,
                            const std::vector<Tensor>& inputs,
                            const std::vector<std::string>& wanted, const Job& job)
{
    const Ort::MemoryInfo memory = Ort::MemoryInfo::CreateCpu(OrtDeviceAllocator, OrtMemTypeCPU);
    std::vector<Tensor> contiguous;
    std::vector<Ort::Value> values;
    std::vector<const char*> inputNames;
    for (const Tensor& given : inputs) {
        const Tensor& input = contiguous.emplace_back(given.contiguous());
        const std::string& name = names.at(values.size());
        inputNames.push_back(name.c_str());
        Ort::Value value = Ort::Value::CreateTensor(
            memory, input.extent().data, input.byteSize(), input.shape().data(), input.rank(),
            static_cast<ONNXTensorElementDataType>(onnxTypeOf(input.dtype())));
        values.push_back(carried.contains(name) ? castValue(value, carried.at(name))
                                                : std::move(value));
    }
    std::vector<const char*> outputNames;
    std::ranges::transform(wanted, std::back_inserter(outputNames), &std::string::c_str);

    Ort::RunOptions options;
    const std::stop_callback terminate(job.stop, [&] { options.SetTerminate(); });
    std::vector<Tensor> outputs;
    for (Ort::Value& output : session.Run(options, inputNames.data(), values.data(), values.size(),
                                          outputNames.data(), outputNames.size())) {
        outputs.push_back(adopt(std::move(output)));
    }
    return outputs;
}

} // namespace bitpress
