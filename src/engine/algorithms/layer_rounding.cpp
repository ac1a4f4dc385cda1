#include "engine/algorithms/layer_rounding.h"

#include "engine/algorithms/bias_correction/bias_correction.h"
#include "engine/conversion/rounding.h"
#include "engine/conversion/weight_store.h"
#include "engine/core/text.h"
#include "engine/graph/layer_settings.h"
#include "engine/passes/channel_chain.h"
#include "engine/plan/treatments.h"
#include "engine/quantization/safe_pairs.h"
#include "engine/runtime/aten.h"

#include <algorithm>
#include <utility>

namespace bitpress {
namespace {

/// Bounds memory: a Hessian has this many floats squared, and several copies exist at once.
constexpr int64_t widestRow = 16384;

class Refiner {
public:
    Refiner(const Prepared& prepared, const Plan& plan, const Job& job)
        : m_prepared(prepared), m_plan(plan), m_job(job), m_model(prepared.model),
          m_flow(prepared.model.graph), m_weights(m_model, plan, [&](const Node& layer) {
              return prepared.scaleOf(layer.valueOf("input")).scale;
          })
    {
    }

    RefinedLayers run(const Samples& samples, const LayerStream::Extent& extent,
                      RefinedLayers refinement)
    {
        std::vector<const PlannedLayer*> layers = chooseLayers();
        std::erase_if(layers,
                      [&](auto* planned) { return refinement.contains(planned->layer.node); });
        if (!layers.empty()) {
            Stage stage(m_job, msg("Repairing the layers"), std::ssize(layers), 0,
                        Progress::Unit::Steps);
            LayerStream stream(m_prepared.model, samples, extent, m_job);
            // A layer that is called several times is rounded once, for the inputs of all its
            // calls.
            std::map<Tensor::Identity, Calls> waiting;
            for (const PlannedLayer* planned : layers) {
                const Node& layer = nodeOf(*planned);
                const Tensor weight = weightOf(layer);
                const Shape batched = batchedShapeOf(layer);
                const int64_t count = m_weights.multiplicationsBy(layer);
                const bool centred = count == 1 && correctsBias(*planned, layer);
                auto& [ids, moments] =
                    waiting
                        .try_emplace(weight.identity(), std::vector<std::string>(),
                                     LayerMoments(batched[0], batched[2], centred))
                        .first->second;
                stream.gather(layer, moments, m_job);
                ids.push_back(layer.id);
                if (std::ssize(ids) == count) {
                    if (const std::optional<RefinedLayer> refined =
                            refine(*planned, moments, centred)) {
                        for (const std::string& id : ids) {
                            refinement[id] = *refined;
                        }
                    }
                    waiting.erase(weight.identity());
                }
                stage.advance(1);
            }
        }
        for (const auto& [text, group] : m_passedOver) {
            m_job.note(msg("Rounded to nearest without the slow repairs, because %1: %2.")
                           .with(group.first, joinSome(group.second)));
        }
        return refinement;
    }

private:
    struct Calls {
        std::vector<std::string> ids;
        LayerMoments moments;
    };

    /// [groups, rows, width]
    Shape batchedShapeOf(const Node& layer) const
    {
        const Shape shape = weightOf(layer).shape();
        const int64_t groups = layer.integer("groups", 1);
        return {groups, shape[0] / groups, countOf(shape) / shape[0]};
    }

    const Node& nodeOf(const PlannedLayer& planned) const
    {
        return *std::ranges::find(m_prepared.model.graph.nodes, planned.layer.node, &Node::id);
    }

    Tensor weightOf(const Node& layer) const
    {
        return m_model.findWeight(layer.valueOf("weight"))->tensor;
    }

    void passOver(const PlannedLayer& planned, const Message& reason)
    {
        auto& [wording, paths] = m_passedOver[reason.text()];
        wording = reason;
        const std::string path = displayPath(planned.layer.modulePath);
        if (std::ranges::find(paths, path) == paths.end()) {
            paths.push_back(path);
        }
    }

    Message obstacleFor(const PlannedLayer& planned) const
    {
        const Node& layer = nodeOf(planned);
        const Tensor weight = weightOf(layer);
        if (!isMultiplying(planned.layer.kind)) {
            return msg("they know only convolutions and linear layers");
        }
        if (planned.pruning.zeroes) {
            return msg("they would fill in the pruned weights");
        }
        if (!m_weights.isMultipliedAlike(layer)) {
            return msg("the weight is used in different kinds of products");
        }
        if (weight.count() / weight.shape()[0] > widestRow) {
            return msg("each output has more than %1 weights").with(widestRow);
        }
        if (hasFreeSettings(layer)) {
            return msg("the padding or stride depends on the input");
        }
        return m_weights.gridOf(layer) ? Message() : msg("the columns have scales of their own");
    }

    std::vector<const PlannedLayer*> chooseLayers()
    {
        std::vector<const PlannedLayer*> layers;
        for (const PlannedLayer& planned : m_plan.layers) {
            if (!planned.hasRoundedProduct()) {
                continue;
            }
            if (const Message obstacle = obstacleFor(planned); obstacle.empty()) {
                layers.push_back(&planned);
            } else {
                passOver(planned, obstacle);
            }
        }
        return layers;
    }

    /// A static layer gets a bias if it has none; any other layer needs an unshared bias.
    bool correctsBias(const PlannedLayer& planned, const Node& layer) const
    {
        return m_plan.recipe.repairs.contains(biasCorrection()) && hasPlainBias(layer, m_model) &&
               (planned.scheme == Scheme::Int8Static ||
                isPrivateWeight(m_model, m_flow, layer.valueOf("bias")));
    }

    at::Tensor round(const RoundingProblem& problem) const
    {
        const at::Tensor exact = toAten(problem.weight).div(toAten(problem.scales));
        Rounding rounding{problem.codes.nearest(fromAten(exact)), fromAten(exact), true};
        for (const Algorithm* algorithm : m_plan.recipe.repairs) {
            algorithm->round(problem, rounding, m_job);
        }
        return toAten(rounding.codes);
    }

    std::optional<RefinedLayer> refine(const PlannedLayer& planned, const LayerMoments& moments,
                                       bool centred)
    {
        const Node& layer = nodeOf(planned);
        const Shape shape = weightOf(layer).shape();
        const Shape batched = batchedShapeOf(layer);
        const Tensor weight = weightOf(layer).reshaped(batched);
        const std::optional<Tensor> hessian = moments.hessian();
        const std::optional<WeightGrid> grid = m_weights.gridOf(layer);
        if (!hessian || !grid || !toAten(weight).isfinite().all().item().toBool()) {
            passOver(planned, msg("the inputs or weights are not finite"));
            return std::nullopt;
        }
        std::vector<float> importance;
        for (const Algorithm* algorithm : m_plan.recipe.repairs) {
            if (grid->isCoarse()) {
                algorithm->weighColumns(*hessian, importance);
            }
        }
        const QuantizedWeight nearest = grid->nearest(weight.reshaped(shape), importance);
        const at::Tensor scales = toAten(grid->scalesOf(nearest, batched[2])).reshape(batched);
        const at::Tensor offsets = toAten(grid->offsetsOf(nearest, batched[2])).reshape(batched);
        // Shifted by the zero points, the weights have the same errors on a symmetric grid.
        RoundingProblem problem{.weight = fromAten(toAten(weight).addcmul(offsets, scales)),
                                .scales = fromAten(scales),
                                .hessian = *hessian,
                                .codes = grid->codeSet(),
                                .partners =
                                    grid->safePairs ? partnersOf(shape) : std::vector<int64_t>()};
        if (planned.scheme == Scheme::Int8Static) {
            problem.inputScale = m_prepared.scaleOf(layer.valueOf("input")).scale;
        }
        const at::Tensor codes = round(problem);

        RefinedLayer refined{grid->withCodes(nearest, fromAten(codes.reshape({shape[0], -1})))};
        if (centred) {
            const at::Tensor shift = toAten(problem.weight)
                                         .addcmul(codes, toAten(problem.scales), -1)
                                         .bmm(toAten(moments.means()))
                                         .flatten();
            const Weight* bias = m_model.findWeight(layer.valueOf("bias"));
            refined.bias = fromAten(bias != nullptr ? shift.add(toAten(bias->tensor)) : shift);
        }
        return refined;
    }

    const Prepared& m_prepared;
    const Plan& m_plan;
    const Job& m_job;
    Model m_model;
    DataFlow m_flow;
    WeightStore m_weights;
    /// The paths of skipped layers, grouped by the text of the reason.
    std::map<std::string, std::pair<Message, std::vector<std::string>>> m_passedOver;
};

} // namespace

RefinedLayers roundLayers(const Prepared& prepared, const Plan& plan, const Samples& samples,
                          const LayerStream::Extent& extent, const Job& job, RefinedLayers known)
{
    return plan.needsRefinement() && plan.recipe.hasRepairThat(&AlgorithmInfo::needsHessians)
               ? Refiner(prepared, plan, job).run(samples, extent, std::move(known))
               : known;
}

} // namespace bitpress
