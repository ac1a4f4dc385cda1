#include "engine/analysis/search_space.h"

#include <algorithm>

namespace bitpress {
namespace {

/// A share of the size limit that is not worth filling, and that covers the estimate's error.
constexpr double negligibleRoom = 0.01;
constexpr double roomForEstimate = 0.002;

size_t unitChangedBy(const std::vector<Choice>& path, size_t step)
{
    return std::ranges::mismatch(path[step], path[step - 1]).in1 - path[step].begin();
}

} // namespace

std::vector<Choice> choicesThatFill(const std::vector<Choice>& path, size_t first,
                                    const std::function<double(const Choice&)>& roomLeftBy)
{
    double room = first < path.size() ? roomLeftBy(path[first - 1]) : 0;
    if (room < negligibleRoom) {
        return {};
    }
    Choice skipping = path[first - 1];
    for (size_t step = first + 1; step < path.size() && room >= negligibleRoom; ++step) {
        const size_t unit = unitChangedBy(path, step);
        Choice more = skipping;
        more.at(unit) = path[step][unit];
        if (const double left = roomLeftBy(more); left >= roomForEstimate) {
            skipping = more;
            room = left;
        }
    }
    Choice taking = path[first];
    for (size_t step = first - 1; step > 0; --step) {
        if (const size_t unit = unitChangedBy(path, step); unit != unitChangedBy(path, first)) {
            taking.at(unit) = path[step - 1][unit];
        }
        if (roomLeftBy(taking) >= roomForEstimate) {
            return {skipping, taking};
        }
    }
    return {skipping};
}

SearchSpace::SearchSpace(const Model& model, const ModuleTree& tree, const Plan& base)
    : m_model(model), m_tree(tree), m_base(base)
{
    const std::map<std::string, Tick> ticks = ticksOf(base);
    std::map<std::string, std::string> leaders;
    for (const auto& [path, tick] : ticks) {
        if (tick.ticked) {
            leaders[path] = ownerOf(ticks, path);
        }
    }
    std::map<Tensor::Identity, std::string> firstUsers;
    for (const PlannedLayer& planned : base.layers) {
        const std::string& path = planned.layer.modulePath;
        if (!planned.quantizable || !leaders.contains(path)) {
            continue;
        }
        const Tensor::Identity weight = model.findWeight(planned.layer.weight)->tensor.identity();
        const std::string joined = leaders[firstUsers.try_emplace(weight, path).first->second];
        const std::string joining = leaders[path];
        for (auto& [member, leader] : leaders) {
            leader = leader == joining ? joined : leader;
        }
    }
    std::map<std::string, size_t> numbers;
    for (const auto& [path, leader] : leaders) {
        m_units[path] = numbers.try_emplace(leader, numbers.size()).first->second;
    }
    m_size = numbers.size();
}

Recipe SearchSpace::recipeFor(const std::vector<Option>& options, const Repairs& slow) const
{
    std::map<std::string, Tick> ticks = ticksOf(m_base);
    for (const auto& [path, unit] : m_units) {
        Target& settings = ticks.at(path).settings;
        settings.scheme = options.at(unit).scheme;
        settings.groupSize = options.at(unit).groupSize;
        settings.quantizer.reset();
    }
    Recipe recipe = m_base.recipe;
    recipe.targets = targetsFromTicks(m_tree, ticks);
    recipe.workflow.reset();
    recipe.layout = standardLayout();
    std::erase_if(recipe.repairs, isSlow);
    recipe.repairs.insert(slow.begin(), slow.end());
    return recipe;
}

std::vector<CostAndError>
SearchSpace::costsAndErrorsOf(const Plan& plan, const std::vector<Sensitivity>& scores) const
{
    std::vector<CostAndError> offers(m_size);
    std::set<Tensor::Identity> counted;
    for (const PlannedLayer& planned : plan.layers) {
        const auto unit = m_units.find(planned.layer.modulePath);
        if (planned.quantizable && unit != m_units.end()) {
            const Tensor& weight = m_model.findWeight(planned.layer.weight)->tensor;
            if (counted.insert(weight.identity()).second) {
                offers[unit->second].cost += static_cast<double>(plan.bytesOf(planned, weight));
            }
        }
    }
    for (const Sensitivity& layer : scores) {
        offers[m_units.at(layer.modulePath)].error += layer.score;
    }
    return offers;
}

} // namespace bitpress
