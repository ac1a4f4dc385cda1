#include "engine/analysis/causes.h"

#include "engine/algorithms/equalization/equalization.h"
#include "engine/algorithms/gptq/gptq.h"
#include "engine/core/text.h"

#include <algorithm>
#include <cmath>

namespace bitpress {
namespace {

/// An outlier channel this many times wider than the median leaves the median channel five bits.
constexpr double leastOutlierRatio = 8;
constexpr double leastMaskConstant = 1000;
constexpr double leastMaskRatio = 100;
constexpr int64_t fewestSamples = 32;

/// Finds a mask's constant: a huge value at one end of the histogram, far from all the others.
std::optional<double> maskConstantIn(const Histogram& values)
{
    std::vector<Histogram::Bin> bins = values.bins();
    std::ranges::sort(bins, std::greater(), [](auto& bin) { return std::abs(bin.centre()); });
    if (bins.size() < 2) {
        return std::nullopt;
    }
    // Adding a mask to scores may spread it over two neighbouring bins.
    const double largest = std::abs(bins[0].centre());
    const auto next = std::ranges::find_if(
        bins, [&](auto& bin) { return std::abs(bin.centre()) < 0.95 * largest; });
    if (largest < leastMaskConstant || next == bins.end() ||
        std::abs(next->centre()) * leastMaskRatio > largest) {
        return std::nullopt;
    }
    return bins[0].centre() < 0 ? values.min() : values.max();
}

class Examiner {
public:
    Examiner(const Sensitivity& sensitivity, const Evidence& evidence)
        : m_scores(sensitivity), m_evidence(evidence), m_recipe(evidence.plan.recipe)
    {
        for (const PlannedLayer& planned : evidence.plan.layers) {
            if (planned.treatment == Treatment::Compressed && planned.name == sensitivity.name) {
                m_layers.push_back(&planned);
            }
        }
    }

    Explanation explain() const
    {
        if (isFixedTransform()) {
            return {m_scores.weights >= m_scores.activations ? Cause::Weights : Cause::Activations,
                    msg("Its weights are a fixed table, such as a filter bank, which no training "
                        "has made robust to noise."),
                    leaveInFloat()};
        }
        if (m_scores.weights >= m_scores.activations) {
            return coarseWeights();
        }
        for (const auto test : {&Examiner::maskConstant, &Examiner::clipping, &Examiner::outlier}) {
            for (const PlannedLayer* planned : m_layers) {
                if (planned->scheme != Scheme::Int8Static) {
                    continue;
                }
                if (const std::optional<Explanation> found = (this->*test)(*planned)) {
                    return *found;
                }
            }
        }
        return {Cause::Activations, msg("The outputs react strongly to its rounded activations."),
                floatActivations()};
    }

private:
    bool isFixedTransform() const
    {
        const Weight* weight = m_evidence.prepared.model.findWeight(m_layers.at(0)->layer.weight);
        return weight != nullptr && weight->kind != Weight::Kind::Parameter;
    }

    bool lacks(const Algorithm* repair) const { return !m_recipe.repairs.contains(repair); }

    static Fix switchOn(const Algorithm* repair)
    {
        return {.title = msg("Switch on: %1").with(repair->info().title), .repair = repair};
    }

    static Fix leaveInFloat()
    {
        return {.title = msg("Leave it in float"), .scheme = Scheme::None};
    }

    Fix floatActivations() const
    {
        if (!m_evidence.plan.capabilities().weightOnlyLayers) {
            return leaveInFloat();
        }
        const bool int4 = weightFormOf(m_layers.at(0)->scheme) == WeightForm::Int4;
        return {.title = msg("Compress only its weights"),
                .scheme = int4 ? Scheme::Int4WeightOnly : Scheme::Int8WeightOnly};
    }

    Explanation coarseWeights() const
    {
        const PlannedLayer& planned = *m_layers.at(0);
        Fix fix = leaveInFloat();
        if (planned.hasRoundedProduct() && lacks(gptq())) {
            fix = switchOn(gptq());
        } else if (weightFormOf(planned.scheme) == WeightForm::Int4) {
            fix = {.title = msg("Give it int8 weights"),
                   .scheme = planned.scheme == Scheme::Int4WeightOnly ? Scheme::Int8WeightOnly
                                                                      : Scheme::Int8Dynamic};
        } else if (blockTypeOf(planned.scheme) != nullptr) {
            fix = {.title = msg("Give it %1").with(describe(schemeAbove(planned.scheme))),
                   .scheme = schemeAbove(planned.scheme)};
        }
        return {Cause::Weights, msg("Most of its error comes from rounding its weights."), fix};
    }

    std::optional<Explanation> maskConstant(const PlannedLayer& planned) const
    {
        const auto constant = maskConstantIn(m_evidence.statistics.values.at(planned.layer.input));
        if (!constant) {
            return std::nullopt;
        }
        return Explanation{
            Cause::MaskConstant,
            msg("Its input holds the constant %1, as a mask does, and no range suits "
                "both that and the other values.")
                .with(formatSignificant(*constant)),
            floatActivations()};
    }

    std::optional<Explanation> clipping(const PlannedLayer& planned) const
    {
        if (m_scores.clipping < m_scores.activations / 2) {
            return tooFewSamples(planned);
        }
        const bool keepsAll = m_recipe.observer.method == Observer::Method::MinMax;
        const bool isUsual = m_recipe.observer.method == Observer().method;
        const Fix widen =
            isUsual ? Fix{.title = msg("Keep the whole range (minmax)"),
                          .observer = Observer::Method::MinMax}
                    : Fix{.title = msg("Clip less (cubic)"), .observer = Observer().method};
        return Explanation{Cause::Clipping,
                           msg("Most of its error comes from clipping its largest activations."),
                           keepsAll ? floatActivations() : widen};
    }

    /// Applies only if the recipe, and not the dataset's size, limits the number of samples.
    std::optional<Explanation> tooFewSamples(const PlannedLayer& planned) const
    {
        const int64_t samples = m_evidence.statistics.samples;
        const std::string& value = m_evidence.plan.placement.rangeSource(planned.layer.input);
        const bool moving = m_evidence.drift ? m_evidence.drift->isDrifting(value) : true;
        if (!moving || samples >= fewestSamples || samples < m_recipe.calibrationSamples()) {
            return std::nullopt;
        }
        const int64_t steps = (Recipe().calibrationSamples() / m_recipe.batchSize) + 1;
        return Explanation{Cause::TooFewSamples,
                           msg("Its range rests on %1 samples, and has not settled.",
                               "Its range rests on %1 sample, and has not settled.", samples)
                               .with(samples),
                           {.title = msg("Calibrate on more samples"), .calibrationSteps = steps}};
    }

    std::optional<Explanation> outlier(const PlannedLayer& planned) const
    {
        const Graph& graph = m_evidence.prepared.model.graph;
        const Node& layer = *std::ranges::find(graph.nodes, planned.layer.node, &Node::id);
        const ChannelKey input = inputChannelsOf(layer, graph);
        const Placement& placement = m_evidence.prepared.placement;
        const std::string& result = placement.finalResults.at(layer.id);
        const bool isLinear = planned.layer.kind == LayerKind::Linear;
        std::optional<Explanation> found =
            outlierIn(input, msg("Input"), isLinear ? smoothQuant() : equalization());
        if (!found && placement.integerResults.contains(result)) {
            found = outlierIn({result, input.second}, msg("Output"), equalization());
        }
        return found;
    }

    std::optional<Explanation> outlierIn(const ChannelKey& value, const Message& side,
                                         const Algorithm* repair) const
    {
        const auto seen = m_evidence.prepared.channels.find(value);
        if (seen == m_evidence.prepared.channels.end()) {
            return std::nullopt;
        }
        std::vector<float> widths = seen->second.magnitudes();
        const auto widest = std::ranges::max_element(widths) - widths.begin();
        const double width = widths[widest];
        std::erase(widths, 0.0F);
        std::ranges::sort(widths);
        if (widths.empty() || width < leastOutlierRatio * widths[(widths.size() - 1) / 2]) {
            return std::nullopt;
        }
        return Explanation{
            Cause::OutlierChannel,
            msg("%1 channel %2 reaches %3 and the median one only %4, yet they share one scale.")
                .with(side, widest, formatSignificant(width),
                      formatSignificant(widths[(widths.size() - 1) / 2])),
            lacks(repair) ? switchOn(repair) : floatActivations()};
    }

    const Sensitivity& m_scores;
    const Evidence& m_evidence;
    const Recipe& m_recipe;
    std::vector<const PlannedLayer*> m_layers;
};

} // namespace

const Choices<Cause>& causes()
{
    static const Choices<Cause> all{{"outlier_channel", Cause::OutlierChannel},
                                    {"clipping", Cause::Clipping},
                                    {"mask_constant", Cause::MaskConstant},
                                    {"too_few_samples", Cause::TooFewSamples},
                                    {"weights", Cause::Weights},
                                    {"activations", Cause::Activations}};
    return all;
}

Explanation explain(const Sensitivity& sensitivity, const Evidence& evidence)
{
    return Examiner(sensitivity, evidence).explain();
}

Recipe withFix(const Plan& plan, const ModuleTree& tree, const Sensitivity& layer, const Fix& fix)
{
    Recipe recipe = plan.recipe;
    if (fix.repair != nullptr) {
        recipe.repairs.insert(fix.repair);
    }
    recipe.observer.method = fix.observer.value_or(recipe.observer.method);
    recipe.calibrationSteps = fix.calibrationSteps.value_or(recipe.calibrationSteps);
    const bool isRaised = std::ranges::count(recipe.raised, layer.name, &RaisedLayer::path) > 0;
    if (fix.scheme && (isRaised || layer.name != layer.modulePath)) { // not selectable by a target
        recipe.raise({layer.name, *fix.scheme, msg("the diagnosis advised it")});
    } else if (fix.scheme) {
        std::map<std::string, Tick> ticks = ticksOf(plan);
        const std::string owner = ownerOf(ticks, layer.modulePath);
        for (auto& [path, tick] : ticks) {
            tick.settings.scheme = pathIsWithin(path, owner) ? *fix.scheme : tick.settings.scheme;
        }
        recipe.targets = targetsFromTicks(tree, ticks);
        recipe.workflow = recipe.workflow == Workflow::Pt2e ? recipe.workflow : std::nullopt;
    }
    return recipe;
}

} // namespace bitpress
