#include "engine/backends/pytorch/unfused_sums.h"

#include "engine/graph/emitter.h"
#include "engine/graph/qdq.h"

#include <utility>

namespace bitpress {
namespace {

/// Tells which tensors outlive a call, as the nodes pass by in their order.
class LastingTensors {
public:
    explicit LastingTensors(const Model& model)
    {
        for (const std::string& input : model.inputValues()) {
            m_varying.insert(input);
            m_callers.insert(input);
        }
    }

    void follow(const Node& node)
    {
        static const std::set<std::string> sharingMemory{
            "aten.view",      "aten.reshape",    "aten.flatten",   "aten.unflatten", "aten.squeeze",
            "aten.unsqueeze", "aten.permute",    "aten.transpose", "aten.select",    "aten.slice",
            "aten.expand",    "aten.contiguous", "aten.clone",     "aten.alias",     "aten.to"};
        // A compilation fixes the sizes, so what only has an input's shape is a constant too.
        const bool takesShape = node.op().ends_with("_like") || node.op().starts_with("aten.new_");
        const bool varies =
            !takesShape && std::ranges::any_of(node.reads(), [&](const ValueRef& read) {
                return read.kind == ValueKind::Tensor && m_varying.contains(read.name);
            });
        for (const ValueRef& result : varies ? node.results() : std::vector<ValueRef>()) {
            m_varying.insert(result.name);
        }
        if (sharingMemory.contains(node.op()) && m_callers.contains(node.valueOf("self"))) {
            m_callers.insert(node.result());
        }
    }

    bool contains(const std::string& value) const
    {
        return !m_varying.contains(value) || m_callers.contains(value);
    }

private:
    std::set<std::string> m_varying;
    std::set<std::string> m_callers;
};

} // namespace

Model withUnsafeSumsUnfused(Model model)
{
    Graph& graph = model.graph;
    if (std::ranges::none_of(graph.nodes, [](const Node& node) {
            return node.target == qdq::quantize || node.target == qdq::quantizeDynamic;
        })) {
        return model;
    }
    LastingTensors lasting(model);
    for (Node& node : std::exchange(graph.nodes, {})) {
        lasting.follow(node);
        // Only an operand of the result's own shape can take the sum.
        const auto isAtRisk = [&](const char* side) {
            const auto operand = graph.tensors.find(node.valueOf(side));
            return operand != graph.tensors.end() && lasting.contains(operand->first) &&
                   isFloating(operand->second.dtype) &&
                   operand->second.rank() == graph.tensors.at(node.result()).rank();
        };
        if (node.target == "aten.add.Tensor" && node.number("alpha", 1) == 1 &&
            graph.tensors.contains(node.valueOf("other")) &&
            graph.tensors.at(node.valueOf("self")).dtype ==
                graph.tensors.at(node.valueOf("other")).dtype &&
            (isAtRisk("self") || isAtRisk("other"))) {
            const bool swaps = !isAtRisk("other");
            const std::string kept = node.valueOf(swaps ? "other" : "self");
            const std::string negated =
                Emitter(graph, node.moduleStack)
                    .apply("aten.neg.default", node.valueOf(swaps ? "self" : "other"));
            node.target = "aten.sub.Tensor";
            node.inputs = {{"self", Argument::tensor(kept)}, {"other", Argument::tensor(negated)}};
        }
        graph.nodes.push_back(std::move(node));
    }
    return model;
}

} // namespace bitpress
