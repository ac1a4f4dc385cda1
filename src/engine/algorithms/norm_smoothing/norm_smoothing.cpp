#include "engine/algorithms/norm_smoothing/norm_smoothing.h"

#include "engine/conversion/prepared.h"
#include "engine/passes/channel_chain.h"
#include "engine/passes/channel_scaling.h"

#include <algorithm>
#include <cmath>

namespace bitpress {
namespace {

constexpr float leastGainWorthMoving = 2; // largest / median gain; smoothing costs time

/// A value's per-channel divisors; empty unless it comes from a layer norm with outlier gains.
std::vector<float> divisorsFor(const std::string& value, const Model& model, const DataFlow& flow)
{
    const Node* norm = flow.producer(value);
    const Weight* weight = norm != nullptr && norm->op() == "aten.layer_norm"
                               ? model.findWeight(norm->valueOf("weight"))
                               : nullptr;
    if (weight == nullptr || weight->tensor.rank() != 1 || weight->tensor.count() == 0) {
        return {};
    }
    const Tensor stored = weight->tensor.as(DType::Float32);
    std::vector<float> gains;
    for (const float gain : stored.values<float>()) {
        gains.push_back(std::isfinite(gain) ? std::abs(gain) : 0);
    }
    std::vector<float> sorted = gains;
    std::ranges::sort(sorted);
    const float median = sorted[sorted.size() / 2];
    if (median == 0 || sorted.back() < leastGainWorthMoving * median) {
        return {};
    }
    for (float& gain : gains) {
        gain = std::sqrt(std::max(gain / median, 1.0F));
    }
    return gains;
}

void smoothNorms(Model& model, const Plan& plan)
{
    std::set<std::string> layers;
    for (const PlannedLayer& planned : plan.layers) {
        if (planned.layer.kind == LayerKind::Linear && planned.scheme == Scheme::Int8Dynamic &&
            plan.runsOnInt8Kernel(planned)) {
            layers.insert(planned.layer.node);
        }
    }
    // Small groups of inputs confine a loud channel already, and the weights would only suffer.
    if (layers.empty() || plan.capabilities().int8InputGroup > 0) {
        return;
    }
    const Graph original = model.graph;
    const DataFlow flow(original);
    model.graph.nodes.clear();
    std::map<std::string, std::string> smoothed; // query, key and value share one smoothed input
    for (Node node : original.nodes) {
        const std::string input = node.valueOf("input");
        const std::string weight = node.valueOf("weight");
        const std::vector<float> divisors =
            layers.contains(node.id) && isPrivateWeight(model, flow, weight)
                ? divisorsFor(input, model, flow)
                : std::vector<float>();
        if (!divisors.empty()) {
            const Weight stored = *model.findWeight(weight);
            auto [entry, isNew] = smoothed.try_emplace(input);
            if (isNew) {
                entry->second = addInputDivision(model, node, divisors);
            }
            replaceWeight(model, weight, withInputChannelsScaled(stored.tensor, divisors));
            node.set("input", Argument::tensor(entry->second));
        }
        model.graph.nodes.push_back(std::move(node));
    }
}

class NormSmoothing : public Algorithm {
public:
    NormSmoothing()
        : Algorithm({"norm_smoothing", msg("Norm smoothing"),
                     msg("Tames the channels that a layer norm amplifies, before dynamic layers.")})
    {
    }

    void rewriteFromWeights(Prepared& prepared, const Plan& plan) const override
    {
        smoothNorms(prepared.model, plan);
    }
};

} // namespace

const Algorithm* normSmoothing()
{
    static const NormSmoothing instance;
    return &instance;
}

} // namespace bitpress
