#include "engine/conversion/convert.h"

#include "engine/conversion/weight_store.h"
#include "engine/formats/ggml_blocks.h"
#include "engine/graph/layer_settings.h"
#include "engine/graph/qdq.h"
#include "engine/passes/channel_chain.h"

#include <algorithm>
#include <cmath>

namespace bitpress {
namespace {

class Converter {
public:
    Converter(const Prepared& prepared, const Plan& plan, const Refinement& refinement,
              const Job& job)
        : m_prepared(prepared), m_model(prepared.model), m_plan(plan), m_refinement(refinement),
          m_job(job), m_weights(
                          m_model, plan,
                          [this](const Node& layer) { return scale(layer.valueOf("input")).scale; },
                          refinement.layers),
          m_codeType(plan.hasSignedCodes() ? DType::Int8 : DType::UInt8),
          m_lowestCode(m_codeType == DType::Int8 ? -128 : 0)
    {
        for (const auto& [value, tensor] : refinement.floats) {
            replaceWeight(m_model, value, tensor);
        }
        for (const PlannedLayer& planned : plan.layers) {
            if (planned.treatment == Treatment::Compressed) {
                m_layers[planned.layer.node] = &planned;
            }
        }
    }

    Model run()
    {
        const std::vector<Node> nodes = std::exchange(m_model.graph.nodes, {});
        for (const Node& node : nodes) {
            if (m_layers.contains(node.id) && m_layers[node.id]->scheme == Scheme::Int8Static) {
                m_inputs[parametersOf(node)].add(
                    m_prepared.channels.at(inputChannelsOf(node, m_model.graph)));
            }
        }
        for (const Node& node : nodes) {
            m_job.checkStop();
            emit(node);
        }
        for (Argument& output : m_model.graph.outputs) {
            output.renameValues([&](const std::string& value) {
                const bool isInteger = m_prepared.placement.integerResults.contains(value);
                return isInteger ? dequantize(value, nodes.back().moduleStack) : value;
            });
        }
        m_model.dropUnusedWeights();
        return std::move(m_model);
    }

private:
    using Stack = std::vector<ModuleCall>;
    /// The weight and the bias, which all the calls of one layer share.
    using Parameters = std::pair<std::string, std::string>;

    static Parameters parametersOf(const Node& layer)
    {
        return {layer.valueOf("weight"), layer.valueOf("bias")};
    }

    ActivationScale scale(const std::string& value) const
    {
        const auto learned = m_refinement.ranges.find(m_prepared.placement.rangeSource(value));
        return learned != m_refinement.ranges.end() ? m_prepared.scaleFor(learned->second)
                                                    : m_prepared.scaleOf(value);
    }

    void emit(Node node)
    {
        const Placement& placement = m_prepared.placement;
        const auto integerReads = placement.integerReads.find(node.id);
        const Node original = node;
        for (NamedArgument& input : node.inputs) {
            // Runtimes fuse a dequantize node only if it has a single reader, so none is shared.
            input.argument.renameValues([&](const std::string& value) {
                const bool isInteger = placement.integerResults.contains(value) ||
                                       (integerReads != placement.integerReads.end() &&
                                        integerReads->second.contains(value));
                return isInteger ? dequantize(value, node.moduleStack) : value;
            });
        }
        if (const auto layer = m_layers.find(node.id); layer != m_layers.end()) {
            compress(original, *layer->second, node);
        } else if (m_dynamicLstms.contains(node.id)) {
            node.target = node.op() == "aten.lstm" ? qdq::dynamicLstm : qdq::dynamicLstmCell;
        }
        m_model.graph.nodes.push_back(std::move(node));
        if (placement.integerResults.contains(original.result())) {
            quantize(original.result(), original.moduleStack);
        }
    }

    void compress(const Node& original, const PlannedLayer& planned, Node& node)
    {
        Emitter emitter(m_model.graph, node.moduleStack);
        const bool onInt8Kernel = m_plan.runsOnInt8Kernel(planned) && planned.int8Group == 0;
        if (planned.layer.kind == LayerKind::Operand && onInt8Kernel) {
            m_dynamicLstms.insert(planned.layer.user);
        } else if (activationsOf(planned.scheme) == Activations::Dynamic &&
                   planned.layer.kind != LayerKind::Embedding) {
            node.set("input", Argument::tensor(roundGroups(node.valueOf("input"),
                                                           groupSizeOf(planned), emitter)));
        }
        node.set("weight",
                 Argument::tensor(m_weights.emitDequantize(original, onInt8Kernel, emitter)));
        const auto refined = m_refinement.layers.find(node.id);
        const std::optional<Tensor> bias =
            refined != m_refinement.layers.end() ? refined->second.bias : std::nullopt;
        if (bias) {
            node.set("bias", Argument::tensor(addCorrectedBias(original, *bias)));
        } else if (planned.scheme == Scheme::Int8Static) {
            correctBias(original, node);
        }
        if (planned.scheme == Scheme::Int8Static &&
            m_plan.quantizerOf(planned) != Quantizer::X86Inductor) {
            roundBias(original, node);
        }
    }

    /// Adds a quantize or dequantize node, with the scale and shape of the value `like`.
    std::string convertCodes(const char* target, const std::string& input, const std::string& like,
                             DType dtype, Emitter& emitter) const
    {
        const auto [step, zeroPoint] = scale(like);
        TensorInfo info = emitter.info(like);
        info.dtype = dtype;
        return emitter.add(target,
                           {{"input", Argument::tensor(input)},
                            {"scale", {static_cast<double>(step)}},
                            {"zero_point", {m_lowestCode + zeroPoint}},
                            {"quant_min", {m_lowestCode}},
                            {"quant_max", {m_lowestCode + maxActivationCode}},
                            {"dtype", {m_codeType}}},
                           info, like + (isFloating(dtype) ? "_dq" : "_q"));
    }

    std::string quantize(const std::string& value, const Stack& stack)
    {
        auto [entry, isNew] = m_quantized.try_emplace(value);
        if (isNew) {
            Emitter emitter(m_model.graph, stack);
            entry->second = convertCodes(qdq::quantize, value, value, m_codeType, emitter);
        }
        return entry->second;
    }

    std::string dequantize(const std::string& value, const Stack& stack)
    {
        Emitter emitter(m_model.graph, stack);
        return convertCodes(qdq::dequantize, quantize(value, stack), value, DType::Float32,
                            emitter);
    }

    /// How many of a dynamic layer's inputs share a scale; 0 for all of a token's.
    int64_t groupSizeOf(const PlannedLayer& planned) const
    {
        if (const BlockType* type = blockTypeOf(planned.scheme)) {
            return type->blockSize;
        }
        if (weightFormOf(planned.scheme) != WeightForm::Int4) {
            return planned.int8Group;
        }
        return m_plan.capabilities().int4InputGroups ? m_plan.targetOf(planned)->groupSize : 0;
    }

    std::string roundGroups(const std::string& value, int64_t groupSize, Emitter& emitter) const
    {
        return emitter.add(qdq::roundGroups,
                           {{"input", Argument::tensor(value)},
                            {"group_size", {groupSize}},
                            {"asymmetric", {m_plan.capabilities().asymmetricDynamicInputs}}},
                           TensorInfo(emitter.info(value)), value + "_rounded");
    }

    std::string addCorrectedBias(const Node& original, const Tensor& bias)
    {
        const std::string owner = parentPath(m_model.findWeight(original.valueOf("weight"))->name);
        return m_model.addWeight(childPath(owner, "bias_corrected"), Weight::Kind::Buffer, bias);
    }

    void correctBias(const Node& original, Node& quantized)
    {
        if (!hasPlainBias(original, m_model)) {
            return;
        }
        auto [entry, isNew] = m_correctedBiases.try_emplace(parametersOf(original));
        if (isNew) {
            const QuantizedWeight codes = m_weights.quantized(original);
            std::optional<Tensor> corrected;
            for (const Algorithm* algorithm : m_plan.recipe.repairs) {
                algorithm->correctBias({m_model, original, codes, m_inputs.at(entry->first)},
                                       corrected);
            }
            entry->second = corrected ? addCorrectedBias(original, *corrected) : "";
        }
        if (!entry->second.empty()) {
            quantized.set("bias", Argument::tensor(entry->second));
        }
    }

    /// Rounds the bias to int32 at input scale × weight scale, as the kernel will. The change is
    /// small, but flips output codes, which a deep network amplifies. Each call has its own scale.
    void roundBias(const Node& original, Node& quantized)
    {
        const Weight* bias = m_model.findWeight(quantized.valueOf("bias"));
        const Tensor scales = m_weights.quantized(original).scales.as(DType::Float32);
        if (bias == nullptr || bias->tensor.shape() != scales.shape()) {
            return;
        }
        const float inputScale = scale(original.valueOf("input")).scale;
        const Tensor rounded = bias->tensor.as(DType::Float32).clone();
        std::ranges::transform(rounded.values<float>(), scales.values<float>(),
                               rounded.values<float>().begin(),
                               [&](double value, float weightScale) {
                                   const double step = weightScale * inputScale;
                                   return static_cast<float>(std::round(value / step) * step);
                               });
        const std::string name = childPath(parentPath(bias->name), "bias_rounded");
        quantized.set("bias",
                      Argument::tensor(m_model.addWeight(name, Weight::Kind::Buffer, rounded)));
    }

    const Prepared& m_prepared;
    Model m_model;
    const Plan& m_plan;
    const Refinement& m_refinement;
    const Job& m_job;
    WeightStore m_weights;
    /// The type of the activations' codes.
    DType m_codeType;
    int64_t m_lowestCode;
    std::map<std::string, const PlannedLayer*> m_layers;
    std::set<std::string> m_dynamicLstms;
    std::map<Parameters, ChannelStatistics> m_inputs;
    std::map<Parameters, std::string> m_correctedBiases;
    /// Maps a float value's name to the name of its quantized value.
    std::map<std::string, std::string> m_quantized;
};

} // namespace

Model convert(const Prepared& prepared, const Plan& plan, const Refinement& refinement,
              const Job& job)
{
    return Converter(prepared, plan, refinement, job).run();
}

} // namespace bitpress
