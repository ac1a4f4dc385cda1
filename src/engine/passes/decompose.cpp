#include "engine/passes/decompose.h"

#include "engine/graph/emitter.h"
#include "engine/graph/layers.h"
#include "engine/graph/qdq.h"
#include "engine/passes/normalize.h"
#include "engine/passes/stored_operands.h"

namespace bitpress {
namespace {

constexpr int64_t largestCode = 127;

/// Like `info` in float32, with its last `dropped` axes replaced by `sizes`.
TensorInfo ending(const TensorInfo& info, size_t dropped, const Shape& sizes)
{
    std::vector<Symbolic> all(info.sizes.begin(),
                              info.sizes.end() - static_cast<ptrdiff_t>(dropped));
    for (const int64_t size : sizes) {
        all.push_back({size});
    }
    return describeTensor(DType::Float32, all);
}

Shape shapeOf(const TensorInfo& info)
{
    Shape shape;
    for (const Symbolic& size : info.sizes) {
        shape.push_back(size.fixed().value());
    }
    return shape;
}

std::string reshaped(Emitter& e, const std::string& value, const Shape& shape)
{
    TensorInfo info = ending({}, 0, shape);
    info.dtype = e.info(value).dtype;
    return e.apply("aten.reshape.default", value, {{"shape", integerList(shape)}}, info);
}

std::string asFloat(Emitter& e, const std::string& value)
{
    return e.apply("aten._to_copy.default", value, {{"dtype", {DType::Float32}, true}},
                   ending(e.info(value), 0, {}));
}

std::string joinLastAxes(Emitter& e, const std::string& value, int64_t length)
{
    return e.apply("aten.flatten.using_ints", value, {{"start_dim", {int64_t{-2}}}},
                   ending(e.info(value), 2, {length}));
}

/// Applies a binary operator to […, width] and one operand for each of its groups, […, groups].
std::string byGroup(Emitter& e, const char* target, std::string values, const std::string& operands)
{
    const int64_t width = e.info(values).sizes.back().fixed().value();
    const int64_t groups = e.info(operands).sizes.back().fixed().value();
    const Shape grouped{groups, width / groups};
    values = e.apply("aten.unflatten.int", values,
                     {{"dim", {int64_t{-1}}}, {"sizes", integerList(grouped)}},
                     ending(e.info(values), 1, grouped));
    const std::string other = e.apply("aten.unsqueeze.default", operands, {{"dim", {int64_t{-1}}}},
                                      ending(e.info(operands), 0, {1}));
    return joinLastAxes(e, e.apply(target, values, {{"other", Argument::tensor(other)}}), width);
}

std::string firstColumns(Emitter& e, const std::string& values, int64_t width)
{
    return e.info(values).sizes.back().fixed() == width
               ? values
               : e.apply("aten.slice.Tensor", values,
                         {{"dim", {int64_t{-1}}}, {"start", {int64_t{0}}}, {"end", {width}}},
                         ending(e.info(values), 1, {width}));
}

/// Splits each byte along the last axis into its two codes, as floats.
std::string splitBytes(Emitter& e, const std::string& codes)
{
    const int64_t pairs = e.info(codes).sizes.back().fixed().value();
    const std::string bytes = asFloat(e, codes);
    const std::string high =
        e.apply("aten.floor.default", e.apply("aten.mul.Tensor", bytes, {{"other", {1.0 / 16}}}));
    const std::string low =
        e.apply("aten.sub.Tensor", bytes,
                {{"other", Argument::tensor(high)}, {"alpha", {int64_t{16}}, true}});
    const ArgumentList halves{ArgumentList::Kind::Tensors,
                              {Argument::tensor(low), Argument::tensor(high)}};
    const std::string values =
        e.add("aten.stack.default", {{"tensors", {halves}}, {"dim", {int64_t{-1}}}},
              ending(e.info(bytes), 0, {2}), bytes + "_halves");
    return joinLastAxes(e, values, 2 * pairs);
}

/// Dequantizes packed bytes […, groups × group size / 2] with scales […, groups] to […, width].
/// `zeroPoints` may be empty.
std::string unpackInt4(Emitter& e, const std::string& codes, const std::string& scales,
                       const std::string& zeroPoints, int64_t width)
{
    const int64_t groups = e.info(scales).sizes.back().fixed().value();
    std::string values = splitBytes(e, codes);
    values = zeroPoints.empty() ? e.apply("aten.sub.Tensor", values, {{"other", {qdq::int4Offset}}})
                                : byGroup(e, "aten.sub.Tensor", values,
                                          firstColumns(e, splitBytes(e, zeroPoints), groups));
    return firstColumns(e, byGroup(e, "aten.mul.Tensor", values, scales), width);
}

/// Dequantizes the whole weight, or only the rows that the embedding node `lookUp` reads.
std::string unpack(Emitter& e, const Node& node, const Node* lookUp)
{
    const Shape size = node.integers("size");
    const int64_t width = countOf(size) / size[0];
    const auto rowsOf = [&](const std::string& stored) {
        std::string table =
            reshaped(e, stored, {size[0], countOf(shapeOf(e.info(stored))) / size[0]});
        if (lookUp == nullptr) {
            return table;
        }
        TensorInfo info =
            ending(e.info(lookUp->valueOf("indices")), 0, {shapeOf(e.info(table))[1]});
        info.dtype = e.info(table).dtype;
        return e.add("aten.embedding.default",
                     {{"weight", Argument::tensor(table)}, {"indices", *lookUp->find("indices")}},
                     info, lookUp->id + "_rows");
    };
    const std::string codes = rowsOf(node.valueOf("codes"));
    const DType form = e.info(codes).dtype;
    const bool isInt4 =
        form != DType::Float16 && qdq::isInt4(form, e.info(node.valueOf("scales")).dtype);
    const std::string zeroPoints =
        node.find("zero_points") != nullptr ? rowsOf(node.valueOf("zero_points")) : "";
    std::string values =
        isInt4 ? unpackInt4(e, codes, rowsOf(node.valueOf("scales")), zeroPoints, width)
               : asFloat(e, codes);
    if (form == DType::UInt8 && !isInt4) {
        values = e.apply("aten.sub.Tensor", values, {{"other", {qdq::int8Offset}}});
        values = byGroup(e, "aten.mul.Tensor", values, asFloat(e, rowsOf(node.valueOf("scales"))));
    } else if (form == DType::Int8) {
        values = e.apply("aten.mul.Tensor", values,
                         {{"other", Argument::tensor(rowsOf(node.valueOf("scales")))}});
    }
    if (const Argument* scales = node.find("column_scales")) {
        values = e.apply("aten.mul.Tensor", values, {{"other", *scales}});
    }
    if (const Argument* offsets = node.find("column_offsets")) {
        values = e.apply("aten.add.Tensor", values, {{"other", *offsets}});
    }
    return size.size() == 2 ? values : reshaped(e, values, size);
}

/// Unpacks only the rows that a bag looks up, and lets it pool those in their order.
Node bagOfUnpackedRows(Emitter& e, const Node& table, Node bag)
{
    const std::string ones = e.apply("aten.ones_like.default", bag.valueOf("indices"));
    const Argument type{e.info(ones).dtype};
    const std::string counts =
        e.apply("aten.cumsum.default", ones, {{"dim", {int64_t{0}}}, {"dtype", type, true}});
    bag.set("weight", Argument::tensor(unpack(e, table, &bag)));
    bag.set("indices",
            Argument::tensor(e.apply("aten.sub.Tensor", counts, {{"other", {int64_t{1}}}})));
    return bag;
}

/// The largest magnitude along the last axis, and never zero: […, 1].
std::string peaksOfRows(Emitter& e, const std::string& input)
{
    const std::string peaks =
        e.apply("aten.amax.default", e.apply("aten.abs.default", input),
                {{"dim", integerList({-1})}, {"keepdim", {true}}}, ending(e.info(input), 1, {1}));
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
            unpack(emitter, *unpackerFor(node), &node);
        } else if (node.op() == "aten.embedding_bag" && unpackerFor(node) != nullptr &&
                   node.find("padding_idx") == nullptr) {
            result.graph.nodes.push_back(bagOfUnpackedRows(emitter, *unpackerFor(node), node));
            continue;
        } else if (node.target == qdq::unpack && !stays(node)) {
            unpack(emitter, node, nullptr);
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
