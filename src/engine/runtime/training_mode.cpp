#include "engine/runtime/training_mode.h"

#include <algorithm>

namespace bitpress {
namespace {

/// The operator without its in-place suffix: "aten.floor" for both floor and floor_.
std::string plainOp(const Node& node)
{
    const std::string op = node.op();
    return op.ends_with('_') ? op.substr(0, op.size() - 1) : op;
}

bool isSet(const Node& node, std::string_view argument)
{
    const Argument* given = node.find(argument);
    return given != nullptr && given->number().value_or(0) != 0;
}

/// Whether uniform noise is thresholded at a constant, which makes it a Bernoulli mask.
bool becomesMask(const Node& noise, const DataFlow& flow)
{
    static const std::set<std::string> cuts{"aten.floor", "aten.lt", "aten.le", "aten.gt",
                                            "aten.ge"};
    return std::ranges::any_of(flow.readers(noise.result()), [&](const Node* reader) {
        const std::string op = plainOp(*reader);
        return reader->reads().size() == 1 &&
               (cuts.contains(op) ||
                ((op == "aten.add" || op == "aten.to") && becomesMask(*reader, flow)));
    });
}

bool drawsMask(const Node& node, const DataFlow& flow)
{
    const std::string op = plainOp(node);
    if (op == "aten.bernoulli") { // computed probabilities mean sampling, not dropout
        const Node* chances = flow.producer(node.valueOf("self"));
        return node.target == "aten.bernoulli_.float" || node.target == "aten.bernoulli.p" ||
               (chances != nullptr && chances->op().find("full") != std::string::npos);
    }
    return (op == "aten.rand" || op == "aten.rand_like") && becomesMask(node, flow);
}

} // namespace

bool isInTrainingMode(const Node& node)
{
    const std::string op = plainOp(node);
    if (op.ends_with("dropout")) {
        return isSet(node, "train") && isSet(node, "p");
    }
    const bool updatesStatistics = (isSet(node, "training") || isSet(node, "use_input_stats")) &&
                                   node.find("running_mean") != nullptr;
    return updatesStatistics || isSet(node, "dropout_p") ||
           (isSet(node, "dropout") && isSet(node, "train") && node.integer("num_layers", 2) > 1) ||
           (op.starts_with("aten.rrelu") && isSet(node, "training"));
}

const Node* findTrainingNode(const Graph& graph)
{
    const DataFlow flow(graph);
    for (const Node& node : graph.nodes) {
        if (isInTrainingMode(node) || drawsMask(node, flow)) {
            return &node;
        }
        for (const Graph* body : node.subgraphs()) {
            if (const Node* inner = findTrainingNode(*body)) {
                return inner;
            }
        }
    }
    return nullptr;
}

} // namespace bitpress
