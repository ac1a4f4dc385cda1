#include "engine/backends/executorch/xnnpack_form.h"

#include "engine/graph/emitter.h"
#include "engine/graph/layers.h"
#include "engine/graph/qdq.h"
#include "engine/passes/decompose.h"
#include "engine/passes/normalize.h"

#include <limits>

namespace bitpress {
namespace {

std::vector<NamedArgument> withInt8Range(std::vector<NamedArgument> inputs, int64_t lowest,
                                         int64_t highest)
{
    inputs.insert(inputs.end(),
                  {{"quant_min", {lowest}}, {"quant_max", {highest}}, {"dtype", {DType::Int8}}});
    return inputs;
}

std::string roundedDynamically(const std::string& value, Emitter& emitter)
{
    const std::vector<Symbolic> one{{int64_t{1}}};
    std::vector<NamedArgument> choosing =
        withInt8Range({{"input", Argument::tensor(value)}}, -128, 127);
    choosing.insert(choosing.end() - 1, {"eps", {double{std::numeric_limits<float>::epsilon()}}});
    const std::vector<std::string> found = emitter.addWithResults(
        qdq::chooseScale, choosing,
        {describeTensor(DType::Float64, one), describeTensor(DType::Int64, one)}, value + "_range");
    std::string result = value;
    for (const auto& [target, dtype] : {std::pair(qdq::quantizeDynamic, DType::Int8),
                                        std::pair(qdq::dequantizeDynamic, DType::Float32)}) {
        const std::string name = result + "_q";
        result = emitter.add(target,
                             withInt8Range({{"input", Argument::tensor(result)},
                                            {"scale", Argument::tensor(found[0])},
                                            {"zero_point", Argument::tensor(found[1])}},
                                           -128, 127),
                             describeTensor(dtype, emitter.info(value).sizes), name);
    }
    return result;
}

/// Unpacks int4 codes to one byte each, which ExecuTorch expects and then packs again itself.
Tensor int4CodesAsBytes(const Tensor& packed, const Shape& shape)
{
    Tensor codes(DType::Int8, shape);
    const std::span<int8_t> to = codes.values<int8_t>();
    const std::span<uint8_t> from = packed.values<uint8_t>();
    for (size_t i = 0; i < to.size(); ++i) {
        to[i] = static_cast<int8_t>(((from[i / 2] >> (i % 2 * 4)) & 15) - qdq::int4Offset);
    }
    return codes;
}

class Rewriter {
public:
    explicit Rewriter(Model model) : m_model(std::move(model)) {}

    Model run()
    {
        const Graph original = m_model.graph;
        const DataFlow flow(original);
        m_model.graph.nodes.clear();
        for (Node node : original.nodes) {
            const Node* rounding = flow.producer(node.valueOf("input"));
            if (layerKindOf(node) == LayerKind::Linear && rounding != nullptr &&
                rounding->target == qdq::roundGroups) {
                Emitter emitter(m_model.graph, node.moduleStack);
                node.set("input",
                         Argument::tensor(roundedDynamically(rounding->valueOf("input"), emitter)));
                node.set("weight", Argument::tensor(dequantized(
                                       *flow.producer(node.valueOf("weight")), emitter)));
            }
            m_model.graph.nodes.push_back(std::move(node));
        }
        removeDeadNodes(m_model.graph);
        m_model.dropUnusedWeights();
        return std::move(m_model);
    }

private:
    std::string dequantized(const Node& unpacker, Emitter& emitter)
    {
        const Weight codes = *m_model.findWeight(unpacker.valueOf("codes"));
        const Weight scales = *m_model.findWeight(unpacker.valueOf("scales"));
        const bool int4 = codes.tensor.dtype() == DType::UInt8;
        auto [entry, isNew] = m_stored.try_emplace(codes.value, codes.value, "");
        auto& [bytes, zeroPoints] = entry->second;
        if (isNew) {
            zeroPoints = m_model.addWeight(scales.name + "_zero_point", Weight::Kind::Buffer,
                                           {DType::Int64, scales.tensor.shape()});
        }
        if (isNew && int4) {
            bytes = m_model.addWeight(codes.name + "_bytes", Weight::Kind::Buffer,
                                      int4CodesAsBytes(codes.tensor, unpacker.integers("size")));
        }
        std::vector<NamedArgument> inputs{{"input", Argument::tensor(bytes)},
                                          {"scales", Argument::tensor(scales.value)},
                                          {"zero_points", Argument::tensor(zeroPoints)}};
        const TensorInfo info = emitter.info(unpacker.result());
        if (!int4) {
            inputs.push_back({"axis", {int64_t{0}}});
            return emitter.add(qdq::dequantizeChannels, withInt8Range(inputs, -127, 127), info,
                               bytes + "_dq");
        }
        inputs = withInt8Range(inputs, -8, 7);
        inputs.insert(inputs.end(), {{"group_size", {2 * codes.tensor.shape()[2]}},
                                     {"output_dtype", {DType::Float32}}});
        return emitter.add("quantized_decomposed.dequantize_per_channel_group.default", inputs,
                           info, bytes + "_dq");
    }

    Model m_model;
    /// Maps stored codes to the graph names of their one-byte-per-code form and their zero points.
    std::map<std::string, std::pair<std::string, std::string>> m_stored;
};

} // namespace

Model inXnnpackForm(const Model& model)
{
    return decomposed(Rewriter(model).run(), false);
}

} // namespace bitpress
