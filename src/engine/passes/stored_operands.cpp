#include "engine/passes/stored_operands.h"

#include "engine/graph/emitter.h"
#include "engine/graph/layers.h"
#include "engine/graph/qdq.h"
#include "engine/runtime/constants.h"

#include <algorithm>
#include <utility>

namespace bitpress {
namespace {

const std::string asUsed = "_as_used";

/// A smaller parameter in a product is more likely a transform or a query than a layer.
constexpr int64_t smallestOperand = 4096;

Tensor transposedMatrix(const Tensor& matrix)
{
    return matrix.permuted({1, 0});
}

/// Each row gets a scale, so a stack of experts' matrices is one tall matrix.
Tensor asTallMatrix(const Tensor& weight)
{
    return weight.reshaped({weight.count() / weight.shape().back(), weight.shape().back()});
}

Tensor withFlatRows(const Tensor& weight)
{
    return weight.reshaped({weight.shape()[0], weight.count() / weight.shape()[0]});
}

/// Gives constant values that layers use a stored weight of their own.
class WeightResolver {
public:
    WeightResolver(const Model& source, Model& result)
        : m_source(source), m_result(result), m_constants(source)
    {
    }

    /// The weight's name in the graph; empty if the value depends on the input, or is the
    /// dequantized form of a weight that is compressed already. `form` changes the stored layout.
    std::string resolve(const std::string& value, Tensor (*form)(const Tensor&) = nullptr)
    {
        if (!m_constants.contains(value)) {
            return "";
        }
        if (form == nullptr && m_source.findWeight(value) != nullptr) {
            return value;
        }
        const std::vector<Node> nodes = m_constants.nodesBehind(value);
        const Weight* origin = largestWeightIn(nodes, value);
        if (origin == nullptr || std::ranges::any_of(nodes, isQdq)) {
            return "";
        }
        const Tensor stored = m_constants.evaluate(value);
        const Tensor tensor = form != nullptr ? form(stored) : stored;
        for (const Weight* weight : m_result.weights.overlapping(tensor)) {
            if (weight->tensor.identity() == tensor.identity() &&
                parentPath(weight->name) == parentPath(origin->name)) {
                return weight->value;
            }
        }
        // A parametrization keeps its weights below the layer that they belong to.
        const std::string name = origin->name.substr(0, origin->name.find(".parametrizations."));
        return m_result.addWeight(
            name == origin->name ? name + asUsed : name + ".weight",
            origin->kind == Weight::Kind::Parameter ? origin->kind : Weight::Kind::Buffer, tensor);
    }

    bool isConstant(const std::string& value) const { return m_constants.contains(value); }

    /// The largest weight that a constant value is made from; null if there is none.
    const Weight* originOf(const std::string& value) const
    {
        return m_constants.contains(value) ? largestWeightIn(m_constants.nodesBehind(value), value)
                                           : nullptr;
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
    if (const std::string weight = resolver.resolve(matrix, transposedMatrix); !weight.empty()) {
        node.target = "aten.linear.default";
        node.inputs = {{"input", Argument::tensor(input)},
                       {"weight", Argument::tensor(weight)},
                       {"bias", hasBias ? Argument::tensor(bias) : Argument{}}};
    }
}

bool isRecurrent(const Node& node)
{
    return node.find("params") != nullptr || node.find("w_hh") != nullptr;
}

/// Whether the node multiplies by its argument, or looks rows up in it.
bool takesAsWeight(const Node& node, const std::string& argument)
{
    static const std::map<std::string, std::set<std::string>> factors{
        {"aten.einsum", {"tensors"}},
        {"aten.matmul", {"self", "other"}},
        {"aten.tensordot", {"self", "other"}},
        {"aten.mm", {"self", "mat2"}},
        {"aten.bmm", {"self", "mat2"}},
        {"aten._grouped_mm", {"mat2"}},
        {"aten.mv", {"self"}},
        {"aten.addmm", {"mat1", "mat2"}},
        {"aten.baddbmm", {"batch1", "batch2"}},
        {"aten.addbmm", {"batch1", "batch2"}},
        {"aten.bilinear", {"weight"}},
        {"aten.embedding_bag", {"weight"}},
        {"aten._embedding_bag", {"weight"}},
        {"aten._embedding_bag_forward_only", {"weight"}},
        {"aten.index", {"self"}},
        {"aten.index_select", {"self"}}};
    static const std::set<std::string> keptLayers{
        "onnx.Attention", "onnx.Conv", "onnx.ConvTranspose", "onnx.DeformConv", "onnx.FusedConv",
        "onnx.GRU",       "onnx.Gemm", "onnx.LSTM",          "onnx.MatMul",     "onnx.RNN"};
    if (keptLayers.contains(node.op())) {
        return true;
    }
    if (isRecurrent(node)) {
        return argument == "params" || argument.starts_with("w_");
    }
    const auto found = factors.find(node.op());
    return !node.subgraphs().empty() ||
           (found != factors.end() && found->second.contains(argument));
}

/// Returns the value to read in place of `value`: a `weightOperand` if it is a weight worth one.
std::string asOperand(const std::string& value, const Node& user, WeightResolver& resolver,
                      Graph& graph)
{
    const Weight* origin = resolver.originOf(value);
    if (origin == nullptr || origin->kind != Weight::Kind::Parameter ||
        !graph.tensors.contains(value)) {
        return value;
    }
    const TensorInfo info = graph.tensors.at(value);
    Shape shape;
    for (const Symbolic& size : info.sizes) {
        shape.push_back(size.fixed().value_or(0));
    }
    const bool isLayer = isRecurrent(user) || !user.subgraphs().empty() ||
                         user.op().find("embedding_bag") != std::string::npos;
    if (info.rank() < 2 || countOf(shape) < (isLayer ? 1 : smallestOperand) ||
        countOf(shape) > origin->tensor.count()) {
        return value;
    }
    // A subgraph's weight may be a convolution's, whose last axis is too short for a scale.
    constexpr int64_t shortestRow = 32;
    const auto form = shape.back() < shortestRow ? withFlatRows : asTallMatrix;
    const std::string weight = resolver.resolve(value, info.rank() == 2 ? nullptr : form);
    if (weight.empty()) {
        return value;
    }
    Emitter emitter(graph, user.moduleStack);
    const std::string matrix = emitter.add(weightOperand, {{"weight", Argument::tensor(weight)}},
                                           TensorInfo(emitter.info(weight)), weight + "_operand");
    return info.rank() == 2
               ? matrix
               : emitter.apply("aten.reshape.default", matrix, {{"shape", integerList(shape)}},
                               describeTensor(info.dtype, info.sizes));
}

} // namespace

Model withStoredWeights(const Model& model)
{
    Model result = model;
    WeightResolver resolver(model, result);
    const bool isFloat = !isQuantized(model.graph);
    for (Node& node : std::exchange(result.graph.nodes, {})) {
        rewriteAsLinear(node, model.graph, resolver);
        const LayerKind kind = layerKindOf(node);
        for (NamedArgument& input : node.inputs) {
            if (isFloat && takesAsWeight(node, input.name) && !resolver.isConstant(node.result())) {
                input.argument.renameValues([&](const std::string& value) {
                    return asOperand(value, node, resolver, result.graph);
                });
            } else if (kind != LayerKind::Other && kind != LayerKind::BatchNorm &&
                       (input.name == "weight" || input.name == "bias")) {
                input.argument.renameValues([&](const std::string& value) {
                    const std::string weight = resolver.resolve(value);
                    return weight.empty() ? value : weight;
                });
            }
        }
        result.graph.nodes.push_back(std::move(node));
    }
    return result;
}

void removeWeightOperands(Graph& graph)
{
    std::map<std::string, std::string> replacements;
    std::erase_if(graph.nodes, [&](const Node& node) {
        return node.target == weightOperand &&
               replacements.emplace(node.result(), node.valueOf("weight")).second;
    });
    graph.replaceReads(replacements);
}

std::string sourceNameOf(const std::string& weightName)
{
    return weightName.substr(0, weightName.rfind(asUsed));
}

} // namespace bitpress
