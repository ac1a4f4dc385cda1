#include "engine/plan/pruning.h"

#include "engine/core/text.h"
#include "engine/passes/channel_chain.h"
#include "engine/runtime/aten.h"

#include <algorithm>
#include <cmath>

namespace bitpress {
namespace {

using Method = PruningStep::Method;

const Node& nodeOf(const Model& model, const Layer& layer)
{
    return *std::ranges::find(model.graph.nodes, layer.node, &Node::id);
}

bool isPrunable(const PlannedLayer& planned)
{
    const LayerKind kind = planned.layer.kind;
    return planned.quantizable && (kind == LayerKind::Convolution || kind == LayerKind::Linear);
}

/// Rounds to a multiple of `step.multiple`, since kernels work on blocks of channels.
int64_t channelsToKeep(int64_t channels, const PruningStep& step)
{
    const int64_t block = channels >= 4 * step.multiple ? step.multiple : 1;
    const double wanted = static_cast<double>(channels) * (1 - step.amount);
    return std::clamp<int64_t>(std::llround(wanted / static_cast<double>(block)) * block, block,
                               channels);
}

/// Whether only reshapes and the like lie between a layer and an output of the model.
bool isLastLayer(const std::string& value, const Model& model, const DataFlow& flow)
{
    return flow.isOutput(value) ||
           std::ranges::any_of(flow.readers(value), [&](const Node* reader) {
               const bool joins = std::ranges::count_if(reader->reads(), [&](const ValueRef& read) {
                                      return read.kind == ValueKind::Tensor &&
                                             model.findWeight(read.name) == nullptr;
                                  }) > 1;
               const LayerKind kind = layerKindOf(*reader);
               return !joins && (kind == LayerKind::Other || kind == LayerKind::BatchNorm) &&
                      !reader->result().empty() && isLastLayer(reader->result(), model, flow);
           });
}

/// Whether only one layer uses a stored weight, however often that layer is called.
bool belongsToOneLayer(const Model& model, const DataFlow& flow, const std::string& value)
{
    const Weight* weight = model.findWeight(value);
    const std::vector<const Node*>& calls = flow.readers(value);
    const auto isSameLayer = [&](const Node* call) {
        return call->target == calls[0]->target && call->modulePath() == calls[0]->modulePath();
    };
    return weight != nullptr && std::ranges::all_of(calls, isSameLayer) &&
           std::ranges::none_of(
               model.weights.overlapping(weight->tensor),
               [&](const Weight* other) { return other != weight && flow.isUsed(other->value); });
}

/// What one pruning step does to one layer.
struct PruningDecision {
    enum class Kind { Spared, Zeroed, Removed };
    Kind kind = Kind::Zeroed;
    Message obstacle;
    ChannelChain chain;
};

PruningDecision decidePruning(const Model& model, const DataFlow& flow, const Layer& layer,
                              const PruningStep& step)
{
    const Shape& shape = model.findWeight(layer.weight)->tensor.shape();
    if (!belongsToOneLayer(model, flow, layer.weight)) {
        return {PruningDecision::Kind::Spared, msg("its weight is shared")};
    }
    if (step.method == Method::TwoOfFour && shape[1] % 4 != 0) {
        return {PruningDecision::Kind::Spared, msg("its inputs do not come in fours")};
    }
    if (step.method != Method::Structured) {
        return {};
    }
    if (std::ranges::any_of(flow.readers(layer.weight), [&](const Node* call) {
            return isLastLayer(call->result(), model, flow);
        })) {
        return {PruningDecision::Kind::Spared, msg("its channels are the model's outputs")};
    }
    const auto found = findChannelChain(model, flow, nodeOf(model, layer));
    if (const auto* chain = std::get_if<ChannelChain>(&found)) {
        return {PruningDecision::Kind::Removed, {}, *chain};
    }
    return {step.onlyRemovable ? PruningDecision::Kind::Spared : PruningDecision::Kind::Zeroed,
            msg("its channels cannot be removed, since %1").with(std::get<Message>(found))};
}

class Pruner {
public:
    Pruner(const Model& model, const Plan& plan, const Job& job)
        : m_source(model), m_flow(model.graph), m_model(model), m_plan(plan), m_job(job)
    {
    }

    void apply(const Target& target, const PruningStep& step)
    {
        std::vector<std::pair<const Layer*, PruningDecision>> layers;
        std::set<std::string> seen; // a layer called in a loop counts once
        for (const PlannedLayer& planned : m_plan.layers) {
            if (isPrunable(planned) && m_plan.targetOf(planned) == &target &&
                seen.insert(planned.layer.weight).second) {
                // Judge on the unpruned model: it has the same nodes, and `m_flow` describes it.
                if (PruningDecision decision = decidePruning(m_source, m_flow, planned.layer, step);
                    decision.kind != PruningDecision::Kind::Spared) {
                    layers.emplace_back(&planned.layer, std::move(decision));
                }
            }
        }
        std::vector<at::Tensor> scores; // computed first, so that layer order does not matter
        scores.reserve(layers.size());
        for (const auto& [layer, decision] : layers) {
            m_job.checkStop();
            const at::Tensor all = magnitudes(*layer);
            scores.push_back(step.method == Method::Structured ? all.flatten(1).norm(step.norm, {1})
                                                               : all);
        }
        const float threshold =
            step.method == Method::Magnitude ? thresholdOf(scores, step.amount) : 0;
        for (size_t i = 0; i < layers.size(); ++i) {
            m_job.checkStop();
            const auto& [layer, decision] = layers[i];
            if (step.method == Method::Structured) {
                pruneChannels(*layer, decision, scores[i], step);
            } else {
                zeroWhere(layer->weight, step.method == Method::Magnitude
                                             ? scores[i].le(threshold)
                                             : smallerTwoOfFour(scores[i]));
            }
        }
    }

    Model result() && { return std::move(m_model); }

private:
    at::Tensor stored(const std::string& value) const
    {
        return toAten(m_model.findWeight(value)->tensor);
    }

    const Node* foldedNormOf(const Layer& layer) const
    {
        return m_plan.foldable.contains(layer.node) ? m_flow.soleReader(layer.output) : nullptr;
    }

    at::Tensor magnitudes(const Layer& layer) const
    {
        at::Tensor values = stored(layer.weight).abs();
        if (const Node* norm = foldedNormOf(layer)) {
            at::Tensor gain =
                stored(norm->valueOf("running_var")).add(norm->number("eps", 1e-5)).rsqrt();
            if (norm->find("weight") != nullptr) {
                gain = gain.mul(stored(norm->valueOf("weight")).abs());
            }
            values = values.transpose(0, -1).mul(gain).transpose(0, -1);
        }
        return values;
    }

    /// The magnitude at or below which `amount` of all the weights lie.
    static float thresholdOf(const std::vector<at::Tensor>& scores, double amount)
    {
        std::vector<float> all;
        for (const at::Tensor& score : scores) {
            const Tensor values = fromAten(score.nan_to_num().contiguous());
            all.insert(all.end(), values.values<float>().begin(), values.values<float>().end());
        }
        const int64_t count = std::llround(amount * static_cast<double>(all.size()));
        if (count == 0) {
            return -1;
        }
        std::ranges::nth_element(all, all.begin() + count - 1);
        return all[count - 1];
    }

    /// Masks the two smallest of every four weights along the input channels, for 2:4 sparsity.
    static at::Tensor smallerTwoOfFour(const at::Tensor& scores)
    {
        const at::Tensor fours = scores.movedim(1, -1).unflatten(-1, {-1, 4});
        return fours.argsort(/*stable=*/true, -1, false)
            .argsort(int64_t{-1})
            .lt(2)
            .flatten(-2)
            .movedim(-1, 1);
    }

    void zeroWhere(const std::string& value, const at::Tensor& mask)
    {
        if (belongsToOneLayer(m_source, m_flow, value)) {
            replaceWeight(m_model, value,
                          fromAten(stored(value).masked_fill(mask, 0).contiguous()));
        }
    }

    void pruneChannels(const Layer& layer, const PruningDecision& decision, const at::Tensor& norms,
                       const PruningStep& step)
    {
        const int64_t keep = channelsToKeep(norms.size(0), step);
        const at::Tensor order = norms.argsort(/*stable=*/true, 0, /*descending=*/true);
        if (decision.kind == PruningDecision::Kind::Removed) {
            const Tensor kept = fromAten(std::get<0>(order.narrow(0, 0, keep).sort()).contiguous());
            keepChannels(m_model, decision.chain,
                         {kept.values<int64_t>().begin(), kept.values<int64_t>().end()});
            return;
        }
        const at::Tensor dropped = order.argsort().ge(keep);
        Shape rows(stored(layer.weight).dim(), 1);
        rows[0] = -1;
        if (stored(layer.weight).size(0) != dropped.size(0)) {
            return; // a depthwise layer, already narrowed along with the layer before it
        }
        zeroWhere(layer.weight, dropped.view(rows));
        zeroWhere(layer.bias, dropped);
        if (const Node* norm = foldedNormOf(layer)) {
            zeroWhere(norm->valueOf("running_mean"), dropped);
            zeroWhere(norm->valueOf("bias"), dropped);
        }
    }

    const Model& m_source;
    DataFlow m_flow;
    Model m_model;
    const Plan& m_plan;
    const Job& m_job;
};

Message describeStep(const PruningStep& step, const PruningDecision& decision, int64_t& channels)
{
    if (decision.kind == PruningDecision::Kind::Spared) {
        return msg("not pruned: %1").with(decision.obstacle);
    }
    if (step.method != Method::Structured) {
        return step.method == Method::TwoOfFour
                   ? msg("two of every four weights are zeroed")
                   : msg("those among the target's smallest %1% of weights are zeroed")
                         .with(formatFixed(step.amount * 100, 0));
    }
    const int64_t before = channels;
    const int64_t lost = before - channelsToKeep(before, step);
    if (decision.kind == PruningDecision::Kind::Zeroed) {
        return msg("%1 of %2 channels are zeroed: %3", "%1 of %2 channels is zeroed: %3", lost)
            .with(lost, before, decision.obstacle);
    }
    channels -= lost;
    return msg("%1 of %2 channels are removed", "%1 of %2 channels is removed", lost)
        .with(lost, before);
}

const PruningStep* importanceStepFor(const PlannedLayer& planned, const Plan& plan)
{
    const Target* target = plan.targetOf(planned);
    return target != nullptr && isPrunable(planned) ? importanceStepOf(target->pruning) : nullptr;
}

void planByImportance(const Model& model, Plan& plan)
{
    const ChannelGroups found = removableChannels(model, plan);
    std::set<std::string> narrowed;
    std::set<std::string> readers;
    for (const ChannelGroup& group : found.groups) {
        narrowed.insert(group.writers.begin(), group.writers.end());
        narrowed.insert(group.depthwise.begin(), group.depthwise.end());
        readers.insert(group.readers.begin(), group.readers.end());
    }
    for (PlannedLayer& planned : plan.layers) {
        const PruningStep* step = importanceStepFor(planned, plan);
        const std::string& id = planned.layer.node;
        if (step == nullptr) {
            continue;
        }
        if (narrowed.contains(id) || readers.contains(id)) {
            plan.keptShares[planned.layer.weight] = 1 - step->amount; // on average
            planned.pruning = {.description = narrowed.contains(id)
                                                  ? msg("its least important channels are removed")
                                                  : msg("its least important inputs are removed"),
                               .removes = true,
                               .byImportance = true};
        } else if (found.obstacles.contains(id)) {
            planned.pruning.description = msg("not pruned: %1").with(found.obstacles.at(id));
        }
    }
}

} // namespace

ChannelGroups removableChannels(const Model& model, const Plan& plan)
{
    std::set<std::string> layers;
    for (const PlannedLayer& planned : plan.layers) {
        if (importanceStepFor(planned, plan) != nullptr) {
            layers.insert(planned.layer.node);
        }
    }
    return layers.empty() ? ChannelGroups() : findChannelGroups(model, [&](const Node& layer) {
        return layers.contains(layer.id);
    });
}

void planPruning(const Model& model, Plan& plan)
{
    planByImportance(model, plan);
    const DataFlow flow(model.graph);
    for (PlannedLayer& planned : plan.layers) {
        const Target* target = plan.targetOf(planned);
        if (target == nullptr || !isPrunable(planned) ||
            importanceStepOf(target->pruning) != nullptr) {
            continue;
        }
        LayerPruning& pruning = planned.pruning;
        int64_t channels = model.findWeight(planned.layer.weight)->tensor.shape()[0];
        for (const PruningStep& step : target->pruning) {
            const PruningDecision decision = decidePruning(model, flow, planned.layer, step);
            const auto before = static_cast<double>(channels);
            const Message text = describeStep(step, decision, channels);
            pruning.description =
                pruning.description.empty() ? text : msg("%1; %2").with(pruning.description, text);
            pruning.zeroes = pruning.zeroes || decision.kind == PruningDecision::Kind::Zeroed;
            pruning.removes = pruning.removes || decision.kind == PruningDecision::Kind::Removed;
            for (const auto& [value, axis] : decision.chain.weights) {
                plan.keptShares.try_emplace(value, 1).first->second *=
                    static_cast<double>(channels) / before;
            }
        }
    }
}

Model pruned(const Model& model, const Plan& plan, const Job& job)
{
    Pruner pruner(model, plan, job);
    for (const Target& target : plan.recipe.targets) {
        for (const PruningStep& step : target.pruning) {
            if (step.method != Method::Importance) {
                pruner.apply(target, step);
            }
        }
    }
    return std::move(pruner).result();
}

} // namespace bitpress
