#include "engine/graph/noise.h"

#include <algorithm>
#include <utility>

namespace bitpress {
namespace {

constexpr std::string_view normalPrefix = "normal_noise_";
constexpr std::string_view uniformPrefix = "uniform_noise_";

bool isKnownFromInputs(const Symbolic& size, const Graph& graph)
{
    return size.fixed() || std::ranges::any_of(graph.inputs, [&](const Argument& input) {
               const auto* value = input.as<ValueRef>();
               return value != nullptr && value->kind == ValueKind::Tensor &&
                      std::ranges::any_of(graph.tensors.at(value->name).sizes,
                                          [&](const Symbolic& own) { return own.sameAs(size); });
           });
}

/// The name prefix of the input that would replace the node; empty if it cannot be lifted.
std::string_view prefixFor(const Node& node, const Graph& graph)
{
    if (!node.target.starts_with("aten.rand")) {
        return {};
    }
    const std::string op = node.op();
    const bool normal = op == "aten.randn" || op == "aten.randn_like";
    if (!normal && op != "aten.rand" && op != "aten.rand_like") {
        return {};
    }
    const bool known = std::ranges::all_of(graph.tensors.at(node.result()).sizes, [&](auto& size) {
        return isKnownFromInputs(size, graph);
    });
    return known ? (normal ? normalPrefix : uniformPrefix) : std::string_view();
}

} // namespace

std::optional<NoiseKind> noiseKindOf(const std::string& inputName)
{
    if (inputName.starts_with(normalPrefix)) {
        return NoiseKind::Normal;
    }
    return inputName.starts_with(uniformPrefix) ? std::optional(NoiseKind::Uniform) : std::nullopt;
}

bool hasNoiseToLift(const Model& model)
{
    return std::ranges::any_of(
        model.graph.nodes, [&](const Node& node) { return !prefixFor(node, model.graph).empty(); });
}

Model withNoiseLifted(Model model)
{
    int lifted = 0;
    for (Node& node : std::exchange(model.graph.nodes, {})) {
        const std::string_view prefix = prefixFor(node, model.graph);
        if (prefix.empty()) {
            model.graph.nodes.push_back(std::move(node));
            continue;
        }
        const std::string name = std::string(prefix) + std::to_string(lifted++);
        model.graph.inputs.push_back(Argument::tensor(node.result()));
        model.inputNames.push_back(node.result());
        model.argumentNames.push_back(name);
        Nesting& keywords = model.inputNesting.children.at(1); // kwargs come last when flattened
        keywords.keys.emplace_back(name);
        keywords.children.emplace_back();
    }
    return model;
}

} // namespace bitpress
