#include "engine/compress/convert.h"

#include "engine/core/error.h"
#include "engine/graph/qdq.h"

#include <algorithm>

namespace bitpress {
namespace {

/// An int8 weight's parts, by their names in the graph.
struct StoredWeight {
    std::string codes;
    std::string scales;
    std::string zeroPoints;
    int64_t limit = 0;
};

class Converter {
public:
    Converter(Model folded, const Plan& plan, const Statistics& statistics, const Job& job)
        : m_model(std::move(folded)), m_plan(plan), m_statistics(statistics), m_job(job)
    {
        for (const PlannedLayer& planned : plan.layers) {
            if (storesInt8(planned.treatment)) {
                m_layers.insert(planned.layer.node);
            }
        }
    }

    Model run()
    {
        const std::vector<Node> nodes = std::exchange(m_model.graph.nodes, {});
        for (const Node& node : nodes) {
            if (m_layers.contains(node.id)) {
                m_callsOfWeight[weightOf(node).tensor.identity()].push_back(&node);
            }
        }
        for (const Node& node : nodes) {
            m_job.checkStop();
            emit(node);
        }
        for (Argument& output : m_model.graph.outputs) {
            output.renameValues([&](const std::string& value) {
                const bool isInteger = m_plan.placement.integerResults.contains(value);
                return isInteger ? dequantize(value, nodes.back().moduleStack) : value;
            });
        }
        m_model.dropUnusedWeights();
        return std::move(m_model);
    }

private:
    using Stack = std::vector<ModuleCall>;

    Weight weightOf(const Node& layer) const
    {
        return *m_model.findWeight(layer.valueOf("weight"));
    }

    const ActivationScale& scale(const std::string& value)
    {
        auto [entry, isNew] = m_scales.try_emplace(m_plan.placement.rangeSource(value));
        if (isNew) {
            entry->second = scaleOf(value, m_plan, m_statistics);
        }
        return entry->second;
    }

    void emit(Node node)
    {
        const Placement& placement = m_plan.placement;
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
        if (m_layers.contains(node.id)) {
            node.set("weight", Argument::tensor(dequantizeWeight(original)));
            if (m_plan.recipe.repairs.contains(Repair::BiasCorrection)) {
                correctBias(original, node);
            }
        }
        m_model.graph.nodes.push_back(std::move(node));
        if (placement.integerResults.contains(original.result())) {
            quantize(original.result(), original.moduleStack);
        }
    }

    /// Appends a node whose result is shaped as `like`, and returns the result's name.
    std::string append(const char* target, std::vector<NamedArgument> inputs,
                       const std::string& like, DType dtype, const Stack& stack)
    {
        Graph& graph = m_model.graph;
        std::string name = graph.freshName(like + (isFloating(dtype) ? "_dq" : "_q"));
        TensorInfo info = graph.tensors.at(like);
        info.dtype = dtype;
        info.requiresGrad = false;
        graph.tensors[name] = info;
        graph.nodes.push_back({name, target, std::move(inputs), {Argument::tensor(name)}, stack});
        return name;
    }

    std::vector<NamedArgument> activationArguments(const std::string& input,
                                                   const std::string& value)
    {
        return {{"input", Argument::tensor(input)},
                {"scale", {static_cast<double>(scale(value).scale)}},
                {"zero_point", {scale(value).zeroPoint}},
                {"quant_min", {int64_t{0}}},
                {"quant_max", {activationSteps}},
                {"dtype", {DType::UInt8}}};
    }

    std::string quantize(const std::string& value, const Stack& stack)
    {
        auto [entry, isNew] = m_quantized.try_emplace(value);
        if (isNew) {
            entry->second = append(qdq::quantize, activationArguments(value, value), value,
                                   DType::UInt8, stack);
        }
        return entry->second;
    }

    std::string dequantize(const std::string& value, const Stack& stack)
    {
        return append(qdq::dequantize, activationArguments(quantize(value, stack), value), value,
                      DType::Float32, stack);
    }

    std::string dequantizeWeight(const Node& layer)
    {
        const Weight weight = weightOf(layer);
        auto [entry, isNew] = m_stored.try_emplace(weight.tensor.identity());
        if (isNew) {
            entry->second = store(weight);
        }
        const StoredWeight& stored = entry->second;
        return append(qdq::dequantizeChannels,
                      {{"input", Argument::tensor(stored.codes)},
                       {"scales", Argument::tensor(stored.scales)},
                       {"zero_points", Argument::tensor(stored.zeroPoints)},
                       {"axis", {int64_t{0}}},
                       {"quant_min", {-stored.limit}},
                       {"quant_max", {stored.limit}},
                       {"dtype", {DType::Int8}}},
                      stored.codes, DType::Float32, layer.moduleStack);
    }

    void correctBias(const Node& original, Node& quantized)
    {
        const Weight weight = weightOf(original);
        const Weight* bias = m_model.findWeight(original.valueOf("bias"));
        const bool isCorrectable = bias != nullptr
                                       ? bias->tensor.shape() == Shape{weight.tensor.shape()[0]}
                                       : original.find("bias") == nullptr;
        if (!isCorrectable || layerKindOf(original) == LayerKind::Embedding) {
            return;
        }
        const StoredWeight& stored = m_stored.at(weight.tensor.identity());
        const Tensor corrected = correctedBias(
            weight.tensor,
            {m_model.findWeight(stored.codes)->tensor, m_model.findWeight(stored.scales)->tensor},
            bias != nullptr ? std::optional(bias->tensor) : std::nullopt,
            m_statistics.inputMeans.at(original.id).means());
        weight.tensor.extent().release();
        const std::string name = childPath(parentPath(weight.name), "bias_corrected");
        quantized.set("bias",
                      Argument::tensor(m_model.addWeight(name, Weight::Kind::Buffer, corrected)));
    }

    /// One int8 copy serves every call of the weight, so it must suit them all.
    StoredWeight store(const Weight& weight)
    {
        int64_t limit = fullWeightLimit;
        std::optional<Tensor> floors;
        for (const Node* call : m_callsOfWeight.at(weight.tensor.identity())) {
            if (layerKindOf(*call) == LayerKind::Embedding) {
                continue; // a look-up multiplies nothing
            }
            limit = m_plan.recipe.reduceRange ? reducedWeightLimit : limit;
            const Weight* bias = m_model.findWeight(call->valueOf("bias"));
            if (bias != nullptr && bias->tensor.shape() == Shape{weight.tensor.shape()[0]}) {
                const Tensor fitting =
                    scalesThatFitBias(bias->tensor, scale(call->valueOf("input")).scale);
                if (floors) {
                    std::ranges::transform(fitting.values<float>(), floors->values<float>(),
                                           fitting.values<float>().begin(), std::ranges::max);
                }
                floors = fitting;
            }
        }
        QuantizedWeight quantized;
        try {
            quantized = quantizeWeight(weight.tensor, limit, floors);
        } catch (const std::domain_error&) {
            throw inputError(msg("The weights of %1 hold NaN or an infinity.")
                                 .with(displayPath(parentPath(weight.name))),
                             msg("Use a checkpoint from before the training diverged."));
        }
        weight.tensor.extent().release();

        // The inductor needs zero points even though they are all 0; equal lengths share a file.
        const int64_t channels = weight.tensor.shape()[0];
        const Tensor& zeros =
            m_zeros.try_emplace(channels, DType::Int64, Shape{channels}).first->second;
        const auto add = [&](const char* suffix, const Tensor& tensor) {
            return m_model.addWeight(weight.name + suffix, Weight::Kind::Buffer, tensor);
        };
        return {add("_int8", quantized.codes), add("_scale", quantized.scales),
                add("_zero_point", zeros), limit};
    }

    Model m_model;
    const Plan& m_plan;
    const Statistics& m_statistics;
    const Job& m_job;
    std::set<std::string> m_layers;
    std::map<Tensor::Identity, std::vector<const Node*>> m_callsOfWeight;
    std::map<Tensor::Identity, StoredWeight> m_stored;
    std::map<int64_t, Tensor> m_zeros;
    std::map<std::string, ActivationScale> m_scales;
    std::map<std::string, std::string> m_quantized;
};

} // namespace

ActivationScale scaleOf(const std::string& value, const Plan& plan, const Statistics& statistics)
{
    const Histogram& values = statistics.values.at(plan.placement.rangeSource(value));
    return ActivationScale::covering(chooseRange(values, plan.recipe.observer));
}

Model convert(const Model& model, const Plan& plan, const Statistics& statistics, const Job& job)
{
    return Converter(withFolds(model, plan.folds, job), plan, statistics, job).run();
}

} // namespace bitpress
