#include "engine/runtime/onnx_parts.h"

#include "engine/graph/kept_nodes.h"
#include "engine/runtime/aten.h"
#include "engine/runtime/kernel.h"
#include "engine/runtime/onnx_values.h"
#include "engine/runtime/repeatable_noise.h"

namespace bitpress {
namespace {

/// A model has many parts, which would each keep threads and an arena of their own.
Ort::Session sessionOfPart(onnx::ModelProto part)
{
    makeNoiseRepeatable(*part.mutable_graph());
    Ort::SessionOptions options;
    options.SetIntraOpNumThreads(1);
    options.DisableCpuMemArena();
    options.SetGraphOptimizationLevel(ORT_ENABLE_BASIC);
    return sessionOf(part, options);
}

void describeTensorType(const Ort::ConstTensorTypeAndShapeInfo& info, onnx::TypeProto::Tensor& type)
{
    type.set_elem_type(elementTypeOf(info));
    if (!info.HasShape()) {
        return;
    }
    onnx::TensorShapeProto& shape = *type.mutable_shape();
    const std::vector<const char*> symbols = info.GetSymbolicDimensions();
    for (const int64_t size : info.GetShape()) {
        const char* symbol = symbols.at(shape.dim_size());
        if (size >= 0) {
            shape.add_dim()->set_dim_value(size);
        } else {
            shape.add_dim()->set_dim_param(symbol);
        }
    }
}

} // namespace

std::vector<Tensor> evaluateOnnx(const onnx::ModelProto& part, const std::vector<Tensor>& inputs,
                                 const Job& job)
{
    try {
        Ort::Session session = sessionOfPart(part);
        std::vector<Tensor> outputs =
            runOnnx(session, carriedInputsOf(session), session.GetInputNames(), inputs,
                    session.GetOutputNames(), job);
        std::ranges::transform(outputs, outputs.begin(), &Tensor::clone); // to outlive the session
        return outputs;
    } catch (const Ort::Exception&) {
        return {};
    }
}

std::vector<onnx::TypeProto> outputTypesOf(const onnx::ModelProto& part)
{
    std::vector<onnx::TypeProto> types;
    try {
        const Ort::Session session = sessionOfPart(part);
        for (size_t i = 0; i < session.GetOutputCount(); ++i) {
            onnx::TypeProto& type = types.emplace_back();
            if (const Ort::TypeInfo info = session.GetOutputTypeInfo(i);
                info.GetONNXType() == ONNX_TYPE_TENSOR) {
                describeTensorType(info.GetTensorTypeAndShapeInfo(), *type.mutable_tensor_type());
            }
        }
    } catch (const Ort::Exception&) {
        return {};
    }
    return types;
}

Kernel keptKernel(const Node& node)
{
    onnx::ModelProto part;
    if (keptPartOf(node) == nullptr || !part.ParseFromString(*keptPartOf(node)->model)) {
        throw std::invalid_argument("it is no operator of PyTorch");
    }
    std::shared_ptr<Ort::Session> session;
    try {
        session = std::make_shared<Ort::Session>(sessionOfPart(part));
    } catch (const Ort::Exception& error) {
        throw std::invalid_argument(error.what());
    }
    return [session, carried = carriedInputsOf(*session), names = session->GetInputNames(),
            wanted = session->GetOutputNames()](const Values& arguments, const Job& job) {
        std::vector<Tensor> inputs;
        for (const c10::IValue& input : arguments.at(1).toListRef()) {
            inputs.push_back(fromAten(input.toTensor().detach().contiguous()));
        }
        Values results;
        try {
            for (const Tensor& output : runOnnx(*session, carried, names, inputs, wanted, job)) {
                results.emplace_back(toAten(output).clone());
            }
        } catch (const Ort::Exception& error) {
            job.checkStop();
            throw std::runtime_error(error.what());
        }
        return results;
    };
}

} // namespace bitpress
