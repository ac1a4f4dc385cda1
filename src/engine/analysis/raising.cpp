#include "engine/analysis/raising.h"

#include "engine/analysis/allocation.h"
#include "engine/analysis/layer_costs.h"
#include "engine/core/text.h"
#include "engine/quantization/column_spread.h"

#include <algorithm>

namespace bitpress {
namespace {

/// The weight of relative size against relative time in a step's cost.
constexpr double weightOfBytes = 6;
/// Each rung (precision level) gets at least this much less error than the one below, so that the
/// path reaches float even for layers that score zero.
constexpr double leastGain = 1e-20;

/// A layer's estimated run time under a scheme, relative to float.
double timeOf(Scheme scheme)
{
    const std::map<Activations, double> times{
        {Activations::Static, 0.5}, {Activations::Dynamic, 0.6}, {Activations::Float, 1}};
    return times.at(activationsOf(scheme));
}

/// Layers that share a name or a weight, and so have to be raised together.
struct Unit {
    std::vector<size_t> layers; ///< indices into `Plan::layers`
    /// `offers`, `schemes` and `shares` have an entry for each rung.
    std::vector<CostAndError> offers;
    std::vector<Scheme> schemes;
    /// The unit's fraction of the error that all layers cause on that rung.
    std::vector<double> shares;
};

std::vector<Unit> unitsOf(const Plan& plan, const Model& model)
{
    std::vector<Unit> units;
    std::map<std::string, size_t> byName;
    std::map<Tensor::Identity, size_t> byWeight;
    for (size_t place = 0; place < plan.layers.size(); ++place) {
        const PlannedLayer& planned = plan.layers[place];
        if (planned.treatment == Treatment::Compressed) {
            const auto weight = model.findWeight(planned.layer.weight)->tensor.identity();
            const size_t ofWeight = byWeight.try_emplace(weight, units.size()).first->second;
            const size_t unit = byName.try_emplace(planned.name, ofWeight).first->second;
            byWeight[weight] = unit;
            (unit < units.size() ? units[unit] : units.emplace_back()).layers.push_back(place);
        }
    }
    return units;
}

class Ladder {
public:
    Ladder(const Plan& start, const RaisingTools& tools)
        : m_start(start), m_tools(tools), m_units(unitsOf(start, tools.model))
    {
        for (const Unit& unit : m_units) {
            for (const size_t place : unit.layers) {
                m_multiplications +=
                    multiplicationsOf(start.layers[place].layer, tools.model.graph);
            }
        }
        for (Plan rung = start;; rung = above(rung)) {
            addRung(rung);
            if (!rung.compressesAnything()) {
                break;
            }
        }
    }

    std::vector<RaisingStep> path() const
    {
        std::vector<std::vector<CostAndError>> offers;
        std::ranges::transform(m_units, std::back_inserter(offers), &Unit::offers);
        std::vector<RaisingStep> steps;
        Recipe recipe = m_start.recipe;
        Allocation before(m_units.size());
        for (const Allocation& rungs : allocationPath(offers)) {
            double cost = 0;
            for (size_t i = 0; i < m_units.size(); ++i) {
                if (m_units[i].schemes[rungs[i]] != m_units[i].schemes[before[i]]) {
                    raise(recipe, m_units[i], rungs[i]);
                }
                cost += m_units[i].offers[rungs[i]].cost;
            }
            before = rungs;
            steps.push_back({recipe, cost});
        }
        return steps;
    }

private:
    /// The unit's scheme. Where an embedding is tied to a linear layer, the linear layer decides.
    static Scheme schemeOf(const Unit& unit, const Plan& plan)
    {
        const auto product = std::ranges::find_if(
            unit.layers, [&](size_t place) { return plan.layers[place].hasRoundedProduct(); });
        return plan.layers[product != unit.layers.end() ? *product : unit.layers.front()].scheme;
    }

    /// The next rung up. int8 weight-only layers stay until no layer quantizes its activations.
    Plan above(const Plan& plan) const
    {
        const auto roundsActivations = [](const PlannedLayer& planned) {
            return activationsOf(planned.scheme) != Activations::Float;
        };
        const bool someRound = std::ranges::any_of(plan.layers, roundsActivations);
        Recipe recipe = plan.recipe;
        for (const PlannedLayer& planned : plan.layers) {
            if (planned.treatment == Treatment::Compressed &&
                !(someRound && planned.scheme == Scheme::Int8WeightOnly)) {
                recipe.raise({planned.name, schemeAbove(planned.scheme)});
            }
        }
        return m_tools.plan(recipe);
    }

    /// Whether a weight gets column scales on this rung, which no int8 kernel below it has.
    bool gainsColumnScales(const Plan& plan) const
    {
        return std::ranges::any_of(m_units, [&](const Unit& unit) {
            const Layer& layer = plan.layers[unit.layers.front()].layer;
            return schemeOf(unit, plan) == Scheme::Int8WeightOnly &&
                   unit.schemes.back() != Scheme::Int8WeightOnly &&
                   standardizeUnevenColumns(m_tools.model.findWeight(layer.weight)->tensor);
        });
    }

    /// Scores a rung, reusing the weight errors if the rung below differs only in its activations.
    void updateErrors(const Plan& plan)
    {
        const auto isPlain = [&](const PlannedLayer& planned) {
            return planned.scheme == Scheme::Int8WeightOnly || planned.scheme == Scheme::None;
        };
        if (!m_hadOnlyInt8 || !std::ranges::all_of(plan.layers, isPlain) ||
            gainsColumnScales(plan)) {
            m_scores = plan.compressesAnything() ? m_tools.score(plan) : std::vector<Sensitivity>();
        } else {
            std::ranges::for_each(m_scores,
                                  [](Sensitivity& layer) { layer.score = layer.weights; });
        }
        m_hadOnlyInt8 = !plan.hasLowBits();
    }

    void addRung(const Plan& plan)
    {
        updateErrors(plan);
        std::map<std::string, double> errors;
        double total = 0;
        for (const Sensitivity& layer : m_scores) {
            total += errors[layer.name] = layer.score;
        }
        for (Unit& unit : m_units) {
            const Scheme scheme = schemeOf(unit, plan);
            CostAndError offer;
            std::set<std::string> names;
            for (const size_t place : unit.layers) {
                const PlannedLayer& planned = plan.layers[place];
                offer.cost += timeOf(planned.scheme) *
                              multiplicationsOf(planned.layer, m_tools.model.graph) /
                              m_multiplications;
                const bool counts = scheme != Scheme::None && names.insert(planned.name).second;
                offer.error += counts ? errors[planned.name] : 0;
            }
            const PlannedLayer& first = plan.layers[unit.layers.front()];
            const int64_t bytes =
                plan.bytesOf(first, m_tools.model.findWeight(first.layer.weight)->tensor);
            offer.cost +=
                weightOfBytes * static_cast<double>(bytes) / static_cast<double>(plan.floatBytes);
            unit.shares.push_back(total > 0 ? offer.error / total : 0);
            if (!unit.offers.empty()) { // a higher rung must cost more and have less error
                const CostAndError& below = unit.offers.back();
                const bool isSame = scheme == unit.schemes.back();
                offer =
                    isSame ? below
                           : CostAndError{std::max(offer.cost, below.cost + 1e-9),
                                          std::min(offer.error, (below.error * 0.999) - leastGain)};
            }
            unit.offers.push_back(offer);
            unit.schemes.push_back(scheme);
        }
    }

    void raise(Recipe& recipe, const Unit& unit, size_t rung) const
    {
        const Scheme scheme = unit.schemes[rung];
        const size_t below = std::ranges::find(unit.schemes, scheme) - unit.schemes.begin() - 1;
        const Message reason =
            unit.shares[below] > 0
                ? msg("with %1 it caused %2% of the error")
                      .with(describe(unit.schemes[below]),
                            formatSignificant(100 * unit.shares[below], 2))
                : msg("the model was over its budget with %1").with(describe(unit.schemes[below]));
        for (const size_t place : unit.layers) {
            const PlannedLayer& planned = m_start.layers[place];
            const bool staysAsItIs =
                planned.scheme == Scheme::Int8WeightOnly && scheme != Scheme::None;
            if (!staysAsItIs) {
                recipe.raise({planned.name, scheme, reason});
            }
        }
    }

    const Plan& m_start;
    const RaisingTools& m_tools;
    std::vector<Unit> m_units;
    double m_multiplications = 1;
    std::vector<Sensitivity> m_scores;
    bool m_hadOnlyInt8 = false;
};

} // namespace

std::vector<RaisingStep> raisingPath(const Plan& start, const RaisingTools& tools)
{
    return Ladder(start, tools).path();
}

} // namespace bitpress
