#include "engine/passes/rewriting.h"

#include "engine/runtime/operators.h"

#include <numeric>
#include <utility>

namespace bitpress {

Model rewritten(Model model, const Rewrite& rewrite)
{
    const Graph original = model.graph;
    const DataFlow flow(original);
    std::vector<Node>& nodes = model.graph.nodes;
    nodes.clear();
    for (const Node& node : original.nodes) {
        const size_t before = nodes.size();
        if (node.results().size() == 1 && original.tensors.contains(node.result())) {
            Emitter emitter(model.graph, node.moduleStack);
            rewrite({original, flow, node.result()}, emitter, model);
        }
        if (nodes.size() == before) {
            nodes.push_back(node);
        } else {
            nodes.back().id = node.id;
            nodes.back().outputs = node.outputs;
        }
    }
    removeDeadNodes(model.graph);
    return model;
}

std::vector<int64_t> permutationOf(const Trail& result)
{
    if (!result.before({"aten.transpose"})) {
        return result.before({"aten.permute"}) ? result.node()->integers("dims") : Shape();
    }
    Shape order(result.sizes().size());
    std::iota(order.begin(), order.end(), 0);
    std::swap(order.at(result.node()->integer("dim0", 0)),
              order.at(result.node()->integer("dim1", 0)));
    return order;
}

std::string emitPermutation(Emitter& emitter, const std::string& value,
                            const std::vector<int64_t>& order)
{
    Shape moved;
    std::vector<Symbolic> sizes;
    for (const int64_t axis : order) {
        sizes.push_back(emitter.info(value).sizes.at(axis));
        if (order.at(axis) != axis) {
            moved.push_back(axis);
        }
    }
    const TensorInfo info = describeTensor(emitter.info(value).dtype, sizes);
    if (moved.size() == 2) {
        return emitter.apply("aten.transpose.int", value,
                             {{"dim0", {moved[1]}}, {"dim1", {moved[0]}}}, info);
    }
    return moved.empty()
               ? value
               : emitter.apply("aten.permute.default", value, {{"dims", integerList(order)}}, info);
}

} // namespace bitpress
