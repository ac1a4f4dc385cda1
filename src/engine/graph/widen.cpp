#include "engine/graph/widen.h"

namespace bitpress {
namespace {

bool isNarrow(DType dtype)
{
    return dtype == DType::Float16 || dtype == DType::BFloat16;
}

void widen(Graph& graph)
{
    for (auto& [name, info] : graph.tensors) {
        info.dtype = isNarrow(info.dtype) ? DType::Float32 : info.dtype;
    }
    for (Node& node : graph.nodes) {
        const bool isAutocast = node.target == "higher_order.wrap_with_autocast";
        for (NamedArgument& input : node.inputs) {
            if (const auto* dtype = input.argument.as<DType>();
                dtype != nullptr && isNarrow(*dtype) && !isAutocast) {
                input.argument = {DType::Float32};
            } else if (const auto* body = input.argument.as<Subgraph>()) {
                auto copy = std::make_shared<Graph>(*body->graph);
                widen(*copy);
                input.argument = {Subgraph{body->name, copy}};
            }
        }
        if (isAutocast) {
            node.inputs.at(2).argument = {false}; // (device, type, enabled, …)
        }
    }
}

} // namespace

std::optional<DType> narrowFloatTypeOf(const Model& model)
{
    for (const Weight& weight : model.weights) {
        if (weight.kind == Weight::Kind::Parameter && isNarrow(weight.tensor.dtype())) {
            return weight.tensor.dtype();
        }
    }
    return std::nullopt;
}

Model widened(const Model& model)
{
    Model result = model;
    widen(result.graph);
    std::map<Tensor::Identity, Tensor> converted; // so that tied weights stay tied
    for (const Weight& weight : model.weights) {
        if (isNarrow(weight.tensor.dtype())) {
            const auto [entry, isNew] = converted.try_emplace(weight.tensor.identity());
            if (isNew) {
                entry->second = weight.tensor.as(DType::Float32);
                weight.tensor.storage().release();
            }
            result.weights.setTensor(weight.value, entry->second);
            result.graph.tensors[weight.value] = TensorInfo::of(entry->second);
        }
    }
    return result;
}

} // namespace bitpress
