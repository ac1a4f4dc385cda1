#include "engine/runtime/well_formed.h"

#include "engine/graph/layers.h"
#include "engine/runtime/dispatch.h"

namespace bitpress {
namespace {

void require(bool holds, const Node& node, const std::string& fault)
{
    if (!holds) {
        throw std::invalid_argument(node.target + " (" + node.id + ") " + fault);
    }
}

std::vector<std::string> requiredArguments(const Node& node)
{
    if (node.target.starts_with("quantized_decomposed.")) {
        if (node.op().ends_with("quantize_per_tensor")) {
            return {"input", "scale", "zero_point"};
        }
        return node.op().ends_with("quantize_per_channel")
                   ? std::vector<std::string>{"input", "scales", "axis"}
                   : std::vector<std::string>();
    }
    std::vector<std::string> names;
    if (const std::optional<c10::OperatorHandle> handle = findOperator(node.target)) {
        for (const c10::Argument& parameter : handle->schema().arguments()) {
            if (!parameter.default_value() &&
                parameter.type()->kind() != c10::TypeKind::OptionalType) {
                names.push_back(parameter.name());
            }
        }
    }
    return names;
}

void checkLayer(const Node& node, LayerKind kind, const Graph& graph)
{
    const auto shapeOf = [&](const std::string& value) -> const std::vector<Symbolic>& {
        const auto info = graph.tensors.find(value);
        require(info != graph.tensors.end(), node, "lacks a tensor");
        return info->second.sizes;
    };
    const auto differ = [](const Symbolic& a, const Symbolic& b) {
        return a.fixed() && b.fixed() && a.fixed() != b.fixed();
    };
    const auto& input = shapeOf(node.valueOf(kind == LayerKind::Embedding ? "indices" : "input"));
    const auto& result = shapeOf(node.result());
    const std::string misfit = "has tensors whose shapes do not fit each other";
    if (kind == LayerKind::BatchNorm) {
        require(input.size() >= 2 && result.size() == input.size(), node, misfit);
        for (const char* name : {"weight", "bias", "running_mean", "running_var"}) {
            require(node.find(name) == nullptr ||
                        (shapeOf(node.valueOf(name)).size() == 1 &&
                         !differ(shapeOf(node.valueOf(name))[0], input[1])),
                    node, misfit);
        }
        return;
    }
    const auto& weight = shapeOf(node.valueOf("weight"));
    if (kind == LayerKind::Embedding) {
        require(weight.size() == 2 && result.size() == input.size() + 1, node, misfit);
    } else if (kind == LayerKind::Linear) {
        require(!input.empty() && !weight.empty() && weight.size() <= 2 &&
                    result.size() + 2 == input.size() + weight.size() &&
                    !differ(input.back(), weight.back()) &&
                    (weight.size() == 1 || !differ(result.back(), weight[0])),
                node, misfit);
    } else {
        // A convolution also accepts an unbatched input.
        require(weight.size() >= 3 && weight.size() <= 5 && result.size() == input.size() &&
                    input.size() <= weight.size() && input.size() + 1 >= weight.size(),
                node, misfit);
        const size_t channelAxis = input.size() + 1 - weight.size();
        const auto& ungrouped = kind == LayerKind::Convolution ? result : input;
        require(!differ(ungrouped[channelAxis], weight[0]), node, misfit);
        for (const auto& [name, least] : {std::pair("stride", 1), std::pair("dilation", 1),
                                          std::pair("groups", 1), std::pair("padding", 0)}) {
            const Argument* given = node.find(name);
            if (given != nullptr && given->references().empty() && !given->as<std::string>()) {
                const std::vector<int64_t> values = node.integers(name, {least});
                require(std::ranges::min(values) >= least &&
                            std::ranges::max(values) <= std::numeric_limits<int32_t>::max() &&
                            (values.size() == 1 || values.size() + 2 == weight.size()),
                        node, "has an impossible " + std::string(name));
            }
        }
    }
}

} // namespace

Error illFormedGraph(const std::string& where, const std::string& detail)
{
    return inputError(msg("The graph of %1 has an operator whose arguments or shapes are not as "
                          "Bitpress expects.")
                          .with(where),
                      msg("Export the model again. If PyTorch can run this file, it is a fault in "
                          "Bitpress; please report it."),
                      detail);
}

void requireWellFormed(const Graph& graph)
{
    for (const Node& node : graph.nodes) {
        for (const std::string& name : requiredArguments(node)) {
            require(node.find(name) != nullptr, node, "lacks its argument '" + name + "'");
        }
        if (const LayerKind kind = layerKindOf(node); kind != LayerKind::Other) {
            require(kind != LayerKind::Operand, node, "is not an operator of PyTorch");
            checkLayer(node, kind, graph);
        }
        for (const Graph* body : node.subgraphs()) {
            requireWellFormed(*body);
        }
    }
}

} // namespace bitpress
