#include "engine/passes/decompose.h"

#include "engine/graph/emitter.h"
#include "engine/graph/layers.h"
#include "engine/graph/qdq.h"
#include "engine/passes/normalize.h"
#include "engine/passes/stored_operands.h"
#include "engine/passes/unpacking.h"

namespace bitpress {
namespace {

constexpr int64_t largestCode = 127;

/// The largest magnitude along the last axis, and never zero: […, 1].
std::string peaksOfRows(Emitter& e, const std::string& input)
{
    const std::string peaks = e.apply("aten.amax.default", e.apply("aten.abs.default", input),
                                      {{"dim", integerList({-1})}, {"keepdim", {true}}},
                                      floatsEnding(e.info(input), 1, {1}));
    return e.apply("aten.clamp_min.default", peaks, {{"min", {qdq::smallestGroupScale}}});
}

/// Fake-quantizes to symmetric int8, with one scale for each row (the last axis).
std::string roundRows(Emitter& e, const std::string& input)
{
    const std::string scale =
        e.apply("aten.div.Tensor", peaksOfRows(e, input), {{"other", {largestCode}}});
    const std::string steps =
        e.apply("aten.div.Tensor", input, {{"other", Argument::tensor(scale)}});
    return e.apply("aten.mul.Tensor", e.apply("aten.round.default", steps),
                   {{"other", Argument::tensor(scale)}});
}

/// Emits per-token dynamic quantization for integer kernels that take one input scale: each row is
/// divided by its peak, a static layer reads the result, and the output is multiplied by the peak.
class RowScaledLayers {
public:
    explicit RowScaledLayers(Graph& graph) : m_graph(graph) {}

    void emit(Emitter& e, Node layer, const std::string& input)
    {
        auto [entry, isNew] = m_inputs.try_emplace(input); // shared by query, key and value
        auto& [peaks, codes] = entry->second;
        if (isNew) {
            peaks = peaksOfRows(e, input);
            codes = convert(e, qdq::quantize,
                            e.apply("aten.div.Tensor", input, {{"other", Argument::tensor(peaks)}}),
                            DType::UInt8);
        }
        const std::string bias = layer.valueOf("bias");
        layer.set("input", Argument::tensor(convert(e, qdq::dequantize, codes, DType::Float32)));
        layer.set("bias", {});
        const std::string product = e.add(layer.target, layer.inputs,
                                          TensorInfo(e.info(layer.result())), layer.id + "_unit");
        m_graph.nodes.back().id = layer.id;
        const std::string scaled =
            e.apply("aten.mul.Tensor", product, {{"other", Argument::tensor(peaks)}});
        if (!bias.empty()) {
            e.apply("aten.add.Tensor", scaled, {{"other", Argument::tensor(bias)}});
        }
    }

private:
    static std::string convert(Emitter& e, const char* target, const std::string& value, DType to)
    {
        return e.add(target,
                     {{"input", Argument::tensor(value)},
                      {"scale", {1.0 / largestCode}},
                      {"zero_point", {largestCode + 1}},
                      {"quant_min", {int64_t{0}}},
                      {"quant_max", {int64_t{UINT8_MAX}}},
                      {"dtype", {DType::UInt8}}},
                     describeTensor(to, e.info(value).sizes),
                     value + (isFloating(to) ? "_dq" : "_q"));
    }

    Graph& m_graph;
    /// For a float value, its rows' peaks and its codes.
    std::map<std::string, std::pair<std::string, std::string>> m_inputs;
};

} // namespace

Model decomposed(Model model, bool keepPackedProducts)
{
    removeWeightOperands(model.graph);
    if (!isQuantized(model.graph)) {
        return model;
    }
    const DataFlow flow(model.graph);
    const auto unpackerFor = [&](const Node& layer) {
        const Node* producer = flow.producer(layer.valueOf("weight"));
        return producer != nullptr && producer->target == qdq::unpack ? producer : nullptr;
    };
    const auto stays = [&](const Node& node) {
        const Node* layer = flow.soleReader(node.result());
        return keepPackedProducts && layer != nullptr && layerKindOf(*layer) == LayerKind::Linear &&
               unpackerFor(*layer) != nullptr &&
               model.graph.tensors.at(unpackerFor(*layer)->valueOf("codes")).dtype == DType::UInt8;
    };

    const auto isMadeBy = [&](const Node& layer, const char* argument, const char* target) {
        const Node* producer = flow.producer(layer.valueOf(argument));
        return producer != nullptr && producer->target == target;
    };

    Model result = model;
    result.graph.nodes.clear();
    RowScaledLayers rowScaled(result.graph);
    for (const Node& node : model.graph.nodes) {
        Emitter emitter(result.graph, node.moduleStack);
        const bool isRowScaled = isMadeBy(node, "input", qdq::roundGroups) &&
                                 isMadeBy(node, "weight", qdq::dequantizeChannels);
        if (isRowScaled) {
            rowScaled.emit(emitter, node, flow.producer(node.valueOf("input"))->valueOf("input"));
        } else if (layerKindOf(node) == LayerKind::Embedding && unpackerFor(node) != nullptr) {
            emitUnpacking(emitter, *unpackerFor(node), &node);
        } else if (node.op() == "aten.embedding_bag" && unpackerFor(node) != nullptr &&
                   node.find("padding_idx") == nullptr) {
            result.graph.nodes.push_back(bagOfUnpackedRows(emitter, *unpackerFor(node), node));
            continue;
        } else if (node.target == qdq::unpack && !stays(node)) {
            emitUnpacking(emitter, node);
        } else if (node.target == qdq::roundGroups && !stays(node)) {
            roundRows(emitter, node.valueOf("input"));
        } else {
            result.graph.nodes.push_back(node);
            continue;
        }
        // The last new node takes over the outputs of the node that it replaces.
        Node& last = result.graph.nodes.back();
        result.graph.tensors.erase(last.result());
        last.id = isRowScaled ? last.id : node.id;
        last.outputs = node.outputs;
    }
    removeDeadNodes(result.graph);
    return result;
}

} // namespace bitpress
