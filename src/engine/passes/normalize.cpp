#include "engine/passes/normalize.h"

#include "engine/graph/layers.h"
#include "engine/graph/qdq.h"
#include "engine/passes/early_selection.h"
#include "engine/passes/filled_constants.h"
#include "engine/passes/frozen_norms.h"
#include "engine/runtime/aliasing.h"
#include "engine/runtime/constants.h"
#include "engine/runtime/operators.h"

#include <algorithm>
#include <limits>
#include <ranges>

namespace bitpress {
namespace {

const std::string asUsed = "_as_used";

/// Whether a wrapper has no effect here: a grad-mode block, or autocast that is off on the CPU.
bool isIdleWrapper(const Node& node)
{
    if (node.target == "higher_order.wrap_with_autocast") {
        const auto* device = node.inputs.at(0).argument.as<std::string>();
        return node.inputs.at(2).argument.number() == 0 || (device != nullptr && *device != "cpu");
    }
    return node.target == "higher_order.wrap_with_set_grad_enabled";
}

/// Replaces the wrapper at `index` by its body, unless it passes literals in or out.
bool inlineWrapper(Graph& graph, size_t index)
{
    const Node wrapper = graph.nodes[index];
    Graph body = *wrapper.subgraphs().at(0);
    const std::vector<Argument> operands = operandsFor(wrapper, body);
    const std::vector<ValueRef> results = wrapper.results();
    const auto isValue = [](const Argument& argument) {
        return argument.as<ValueRef>() != nullptr;
    };
    if (!std::ranges::all_of(operands, isValue) || !std::ranges::all_of(body.inputs, isValue) ||
        !std::ranges::all_of(body.outputs, isValue) || results.size() != body.outputs.size()) {
        return false;
    }

    std::map<std::string, std::string> outerNames;
    for (size_t i = 0; i < operands.size(); ++i) {
        outerNames[body.inputs[i].as<ValueRef>()->name] = operands[i].as<ValueRef>()->name;
    }
    for (Node& node : body.nodes) {
        for (const ValueRef& value : node.results()) {
            const std::string& name = outerNames[value.name] = graph.freshName(value.name);
            if (value.kind == ValueKind::Tensor) {
                graph.tensors[name] = body.tensors[value.name];
            } else {
                graph.scalars[name] = body.scalars[value.name];
            }
        }
        for (Argument& output : node.outputs) {
            output.renameValues([&](const std::string& name) { return outerNames.at(name); });
        }
        node.id = wrapper.id + "/" + node.id;
    }
    body.replaceReads(outerNames);

    std::map<std::string, std::string> replacements;
    for (size_t i = 0; i < results.size(); ++i) {
        replacements[results[i].name] = body.outputs[i].as<ValueRef>()->name;
    }
    const auto position = graph.nodes.erase(graph.nodes.begin() + static_cast<ptrdiff_t>(index));
    graph.nodes.insert(position, body.nodes.begin(), body.nodes.end());
    graph.replaceReads(replacements);
    return true;
}

void inlineWrappers(Graph& graph)
{
    for (size_t i = 0; i < graph.nodes.size();) {
        if (!isIdleWrapper(graph.nodes[i]) || !inlineWrapper(graph, i)) {
            ++i;
        }
    }
}

/// Whether the node slices a whole axis, like the `:` of `x[:, 0]`.
bool isWholeSlice(const Node& node)
{
    constexpr int64_t openEnd = std::numeric_limits<int64_t>::max();
    return node.target == "aten.slice.Tensor" && node.reads().size() == 1 &&
           node.integer("start", 0) == 0 && node.integer("end", openEnd) == openEnd &&
           node.integer("step", 1) == 1;
}

void removeIdleNodes(Graph& graph)
{
    std::map<std::string, std::string> replacements;
    std::erase_if(graph.nodes, [&](const Node& node) {
        if (isIdleDropout(node) || isWholeSlice(node)) {
            const std::string source = node.reads().at(0).name;
            replacements[node.result()] =
                replacements.contains(source) ? replacements[source] : source;
            return true;
        }
        return node.op() == "aten._assert_tensor_metadata";
    });
    graph.replaceReads(replacements);
}

/// Whether the functional form has the same dtype: `x.add_(y)` keeps x's, but `x.add(y)` promotes.
bool keepsType(const Node& node, const Graph& graph)
{
    const DType self = graph.tensors.at(node.valueOf("self")).dtype;
    return std::ranges::all_of(node.reads(), [&](const ValueRef& value) {
        const auto info = graph.tensors.find(value.name);
        return info == graph.tensors.end() || info->second.dtype == self ||
               (isFloating(self) && !isFloating(info->second.dtype));
    });
}

void removeInPlaceOperators(Graph& graph)
{
    const Aliasing aliasing(graph);
    const DataFlow flow(graph);
    static const std::set<std::string> comparisons{"aten.eq_", "aten.ne_", "aten.lt_",
                                                   "aten.le_", "aten.gt_", "aten.ge_"};
    for (Node& node : graph.nodes) {
        const std::string twin = functionalTwin(node.target);
        if (twin.empty() || node.valueOf("self").empty() || comparisons.contains(node.op()) ||
            !keepsType(node, graph)) {
            continue;
        }
        // The write is invisible if it lands in a temporary that nothing looks at afterwards.
        const auto couldSeeWrite = [&](const std::string& value) {
            const Node* producer = flow.producer(value);
            const std::vector<const Node*>& readers = flow.readers(value);
            return producer == nullptr ||
                   (producer < &node &&
                    (flow.isOutput(value) || (!readers.empty() && readers.back() > &node)));
        };
        if (std::ranges::none_of(aliasing.family(node.valueOf("self")), couldSeeWrite)) {
            node.target = twin;
        }
    }
}

/// Gives constant values that layers use a stored weight of their own.
class WeightResolver {
public:
    WeightResolver(const Model& source, Model& result)
        : m_source(source), m_result(result), m_constants(source)
    {
    }

    /// The weight's name in the graph; empty if the value depends on the input, or is the
    /// dequantized form of a weight that is compressed already.
    std::string resolve(const std::string& value, bool transposed)
    {
        if (!m_constants.contains(value)) {
            return "";
        }
        if (!transposed && m_source.findWeight(value) != nullptr) {
            return value;
        }
        const std::vector<Node> nodes = m_constants.nodesBehind(value);
        const Weight* origin = largestWeightIn(nodes, value);
        if (origin == nullptr || std::ranges::any_of(nodes, isQdq)) {
            return "";
        }
        const Tensor stored = m_constants.evaluate(value);
        const Tensor tensor = transposed ? stored.permuted({1, 0}) : stored;
        for (const Weight& weight : m_result.weights) {
            if (weight.tensor.identity() == tensor.identity() &&
                parentPath(weight.name) == parentPath(origin->name)) {
                return weight.value;
            }
        }
        // A parametrization keeps its weights below the layer that they belong to.
        const std::string name = origin->name.substr(0, origin->name.find(".parametrizations."));
        return m_result.addWeight(
            name == origin->name ? name + asUsed : name + ".weight",
            origin->kind == Weight::Kind::Parameter ? origin->kind : Weight::Kind::Buffer, tensor);
    }

private:
    const Weight* largestWeightIn(const std::vector<Node>& nodes, const std::string& value) const
    {
        const Weight* largest = m_source.findWeight(value);
        for (const Node& node : nodes) {
            for (const ValueRef& read : node.reads()) {
                const Weight* weight = m_source.findWeight(read.name);
                if (weight != nullptr &&
                    (largest == nullptr || weight->tensor.count() > largest->tensor.count())) {
                    largest = weight;
                }
            }
        }
        return largest;
    }

    const Model& m_source;
    Model& m_result;
    ConstantValues m_constants;
};

void rewriteAsLinear(Node& node, const Graph& graph, WeightResolver& resolver)
{
    const bool hasBias = node.op() == "aten.addmm";
    if (!hasBias && node.op() != "aten.mm" && node.op() != "aten.matmul") {
        return;
    }
    const std::string input = node.valueOf(hasBias ? "mat1" : "self");
    const std::string matrix = node.valueOf(node.op() == "aten.matmul" ? "other" : "mat2");
    const std::string bias = hasBias ? node.valueOf("self") : "";
    const TensorInfo& matrixInfo = graph.tensors.at(matrix);
    const auto isOne = [&](const char* name) {
        return node.find(name) == nullptr || node.find(name)->number() == 1;
    };
    if (!node.target.ends_with(".default") || matrixInfo.rank() != 2 || !isOne("alpha") ||
        !isOne("beta") ||
        (hasBias && (graph.tensors.at(bias).rank() != 1 ||
                     !graph.tensors.at(bias).sizes[0].sameAs(matrixInfo.sizes[1])))) {
        return;
    }
    if (const std::string weight = resolver.resolve(matrix, true); !weight.empty()) {
        node.target = "aten.linear.default";
        node.inputs = {{"input", Argument::tensor(input)},
                       {"weight", Argument::tensor(weight)},
                       {"bias", hasBias ? Argument::tensor(bias) : Argument{}}};
    }
}

Model withStoredWeights(const Model& model)
{
    Model result = model;
    WeightResolver resolver(model, result);
    for (Node& node : result.graph.nodes) {
        rewriteAsLinear(node, model.graph, resolver);
        const LayerKind kind = layerKindOf(node);
        if (kind == LayerKind::Other || kind == LayerKind::BatchNorm) {
            continue;
        }
        for (const char* name : {"weight", "bias"}) {
            if (const std::string weight = resolver.resolve(node.valueOf(name), false);
                !weight.empty()) {
                node.set(name, Argument::tensor(weight));
            }
        }
    }
    return result;
}

void simplify(Graph& graph)
{
    inlineWrappers(graph);
    removeIdleNodes(graph);
    removeInPlaceOperators(graph);
}

} // namespace

void removeDeadNodes(Graph& graph)
{
    std::set<std::string> used;
    for (const Argument& output : graph.outputs) {
        for (const ValueRef& value : output.references()) {
            used.insert(value.name);
        }
    }
    std::vector<Node> kept;
    for (Node& node : std::views::reverse(graph.nodes)) {
        const std::vector<ValueRef> results = node.results();
        if (results.empty() || !node.subgraphs().empty() || !effectsOf(node).written.empty() ||
            std::ranges::any_of(results, [&](const auto& v) { return used.contains(v.name); })) {
            for (const ValueRef& value : node.reads()) {
                used.insert(value.name);
            }
            kept.push_back(std::move(node));
        }
    }
    graph.nodes.assign(std::make_move_iterator(kept.rbegin()),
                       std::make_move_iterator(kept.rend()));
}

std::string sourceNameOf(const std::string& weightName)
{
    return weightName.substr(0, weightName.rfind(asUsed));
}

Model withRandomOperatorsExposed(Model model)
{
    if (drawsRandomNumbers(model.graph)) {
        simplify(model.graph);
        removeDeadNodes(model.graph);
    }
    return model;
}

Model normalized(const Model& model)
{
    Model result = model;
    simplify(result.graph);
    result =
        withFrozenNormsRestored(withStoredWeights(withFilledConstantsStored(std::move(result))));
    removeDeadNodes(result.graph);
    selectTokensEarly(result.graph);
    return result;
}

} // namespace bitpress
