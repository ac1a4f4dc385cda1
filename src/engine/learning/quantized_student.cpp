#include "engine/learning/quantized_student.h"

#include "engine/conversion/convert.h"
#include "engine/conversion/weight_store.h"
#include "engine/graph/layer_settings.h"
#include "engine/passes/channel_chain.h"

#include <utility>

namespace bitpress {

std::set<std::string> learnableVectors(const Model& model,
                                       const std::function<bool(const Node&)>& accepts)
{
    const DataFlow flow(model.graph);
    std::set<std::string> vectors;
    for (const Weight& weight : model.weights) {
        const auto isAffine = [&](const Node& node) {
            const bool isNamed =
                node.valueOf("bias") == weight.value || node.valueOf("weight") == weight.value;
            const bool isGain = node.op() == "aten.mul" && weight.kind == Weight::Kind::Parameter;
            return (isNamed || isGain) && accepts(node);
        };
        if (weight.tensor.rank() == 1 && weight.tensor.count() > 0 &&
            weight.tensor.dtype() == DType::Float32 &&
            isReadOnlyBy(model, flow, weight, isAffine)) {
            vectors.insert(weight.value);
        }
    }
    return vectors;
}

QuantizedStudent::QuantizedStudent(const Prepared& prepared, const Plan& plan,
                                   const Refinement& start, const Job& job)
    : m_prepared(prepared), m_plan(plan), m_start(start), m_model(prepared.model)
{
    addVectors();
    addWeights(job);
    addRanges();
    // The error of bfloat16 would hide that of int8.
    const bool inBfloat16 = hasFastBfloat16() && plan.hasLowBits();
    m_student.emplace(m_model, std::exchange(m_learnables, {}), inBfloat16);
}

void QuantizedStudent::addVectors()
{
    const std::vector<Target>& targets = m_plan.recipe.targets;
    const DataFlow flow(m_model.graph);
    const auto isQuantized = [&](const Node* node) {
        const Target* target = findTarget(targets, node->modulePath());
        return target != nullptr && target->scheme != Scheme::None;
    };
    // A norm that lies beside the targets goes with the layers that read it.
    m_vectors = learnableVectors(m_model, [&](const Node& node) {
        return layerKindOf(node) == LayerKind::Other && !isExcluded(targets, node.modulePath()) &&
               (isQuantized(&node) ||
                std::ranges::any_of(flow.readers(node.result()), isQuantized));
    });
    std::erase_if(m_vectors, [&](const auto& value) { return m_prepared.ranges.contains(value); });
    for (const std::string& value : m_vectors) {
        m_learnables[value] =
            Learnable::ofFloats(Learnable::Kind::Vector, m_model.findWeight(value)->tensor);
    }
}

void QuantizedStudent::addWeights(const Job& job)
{
    const Model converted = convert(m_prepared, m_plan, m_start, job);
    const auto convertedNodes = converted.graph.nodesById();
    const WeightStore store(m_model, m_plan, [&](const Node& layer) {
        return m_prepared.scaleOf(layer.valueOf("input")).scale;
    });
    std::map<std::string, const PlannedLayer*> compressed;
    std::map<Tensor::Identity, std::string> names;
    for (const PlannedLayer& planned : m_plan.layers) {
        if (planned.treatment == Treatment::Compressed) {
            compressed[planned.layer.node] = &planned;
        }
    }
    const std::set<std::string> ownBiases =
        learnableVectors(m_model, [&](const Node& node) { return compressed.contains(node.id); });
    for (const bool ofProducts : {true, false}) { // first, since a tied table follows its product
        for (Node& node : m_model.graph.nodes) {
            const auto found = compressed.find(node.id);
            const PlannedLayer* planned = found != compressed.end() ? found->second : nullptr;
            if (planned == nullptr || isMultiplying(planned->layer.kind) != ofProducts) {
                continue;
            }
            job.checkStop();
            const std::optional<WeightGrid> grid = store.gridOf(node);
            if (!grid) {
                continue;
            }
            const Tensor weight = m_model.findWeight(node.valueOf("weight"))->tensor;
            const auto [name, isNew] = names.try_emplace(weight.identity(), node.valueOf("weight"));
            if (isNew) {
                const auto refined = m_start.layers.find(node.id);
                Learnable learnable =
                    Learnable::ofWeight(refined != m_start.layers.end() ? refined->second.weight
                                                                        : grid->nearest(weight),
                                        *grid, weight.shape());
                learnable.mayChangeCodes = ofProducts && !planned->pruning.zeroes;
                learnable.unit = ofProducts ? learnable.unit : at::Tensor();
                m_learnables[name->second] = learnable;
            }
            m_layers[node.id].first = name->second;
            const Weight* bias = converted.findWeight(convertedNodes.at(node.id)->valueOf("bias"));
            if (bias == nullptr || !ofProducts || !hasPlainBias(node, m_model)) {
                continue;
            }
            if (node.find("bias") == nullptr) {
                node.set("bias", Argument::tensor(m_model.addWeight(
                                     "learned_bias", Weight::Kind::Buffer,
                                     Tensor(DType::Float32, bias->tensor.shape()))));
            } else if (!ownBiases.contains(node.valueOf("bias"))) {
                continue;
            }
            m_layers[node.id].second = node.valueOf("bias");
            m_learnables[node.valueOf("bias")] =
                Learnable::ofFloats(Learnable::Kind::Vector, bias->tensor);
        }
    }
}

void QuantizedStudent::addRanges()
{
    const Placement& placement = m_prepared.placement;
    const DataFlow flow(m_prepared.model.graph);
    m_model.weights.add({Student::dropSeed, Student::dropSeed, Weight::Kind::Buffer, Tensor()});
    const auto operandsFor = [&](const std::string& input, const std::string& value) {
        const std::string& source = placement.rangeSource(value);
        auto [entry, isNew] = m_ranges.try_emplace(source);
        if (isNew) {
            entry->second = m_model.addWeight(source + "_range", Weight::Kind::Buffer, Tensor());
            // An activation is fused away only if the range lies within its own.
            const Node* producer = flow.producer(source);
            const double cap = producer != nullptr ? capOf(*producer).value_or(HUGE_VAL) : HUGE_VAL;
            Learnable& range = m_learnables[entry->second] =
                Learnable::ofRange(m_prepared.scaleOf(source).range(), cap, m_prepared.isSymmetric);
            range.unit = m_prepared.fixedRanges.contains(source) ? at::Tensor() : range.unit;
        }
        return std::vector<NamedArgument>{{"self", Argument::tensor(input)},
                                          {"range", Argument::tensor(entry->second)},
                                          {"seed", Argument::tensor(Student::dropSeed)}};
    };
    std::map<std::string, std::string> rounded; // of values that also exist in float
    for (Node& node : std::exchange(m_model.graph.nodes, {})) {
        Emitter emitter(m_model.graph, node.moduleStack);
        const auto reads = placement.integerReads.find(node.id);
        for (NamedArgument& input : node.inputs) {
            input.argument.renameValues([&](const std::string& value) {
                if (reads == placement.integerReads.end() || !reads->second.contains(value) ||
                    placement.integerResults.contains(value)) {
                    return value;
                }
                auto [entry, isNew] = rounded.try_emplace(value);
                if (isNew) {
                    entry->second = emitter.add(fakeQuantize, operandsFor(value, value),
                                                TensorInfo(emitter.info(value)), value);
                }
                return entry->second;
            });
        }
        const std::string result = node.result();
        if (!placement.integerResults.contains(result) || placement.sharedRanges.contains(result)) {
            m_model.graph.nodes.push_back(std::move(node));
            continue;
        }
        const std::string exact =
            emitter.add(node.target, node.inputs, TensorInfo(emitter.info(result)), result);
        node.target = fakeQuantize;
        node.inputs = operandsFor(exact, result);
        node.outputs.resize(1);
        m_model.graph.nodes.push_back(std::move(node));
    }
}

Refinement QuantizedStudent::refinement() const
{
    const Student::Learnables& learned = m_student->learnables();
    const auto valuesOf = [&](const std::string& name) {
        return fromAten(learned.at(name).read().cpu().contiguous());
    };
    Refinement refinement = m_start;
    std::map<std::string, QuantizedWeight> weights; // the calls of a layer share one
    for (const auto& [id, names] : m_layers) {
        const auto [weight, isNew] = weights.try_emplace(names.first);
        if (isNew) {
            weight->second = learned.at(names.first).quantized();
        }
        RefinedLayer& layer = refinement.layers[id];
        layer.weight = weight->second;
        layer.bias = names.second.empty() ? layer.bias : valuesOf(names.second);
    }
    for (const std::string& value : m_vectors) {
        refinement.floats[value] = valuesOf(value);
    }
    for (const auto& [source, name] : m_ranges) {
        if (learned.at(name).unit.defined()) {
            const Tensor ends = valuesOf(name);
            refinement.ranges[source] = {ends.values<float>()[0], ends.values<float>()[1]};
        }
    }
    return refinement;
}

} // namespace bitpress
