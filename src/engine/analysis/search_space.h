#pragma once

#include "engine/analysis/allocation.h"
#include "engine/analysis/sensitivity.h"
#include "engine/graph/module_tree.h"

namespace bitpress {

/// One way to store a layer.
struct Option {
    Scheme scheme = Scheme::None;
    int64_t groupSize = Target().groupSize;

    bool operator==(const Option&) const = default;
};

/// An option for each unit of a `SearchSpace`.
using Choice = std::vector<Option>;

/// A large step of a path, such as an embedding's, can leave much of a size limit unused. This
/// gives up to two choices that use it: one skips that step, and one undoes the latest others to
/// afford it. `first` is the first choice that is too large, and `roomLeftBy` the unused share of
/// the limit.
std::vector<Choice> choicesThatFill(const std::vector<Choice>& path, size_t first,
                                    const std::function<double(const Choice&)>& roomLeftBy);

/// Groups a plan's ticked modules into units that must take the same option: a module with those
/// below it, and modules that share a weight. The constructor's arguments must outlive the object.
class SearchSpace {
public:
    SearchSpace(const Model& model, const ModuleTree& tree, const Plan& base);

    size_t size() const { return m_size; }
    /// The base recipe with an option for each unit, and with `slow` in place of its slow repairs.
    Recipe recipeFor(const std::vector<Option>& options, const Repairs& slow) const;
    /// For each unit, its bytes under a plan and its error.
    std::vector<CostAndError> costsAndErrorsOf(const Plan& plan,
                                               const std::vector<Sensitivity>& scores) const;

private:
    const Model& m_model;
    const ModuleTree& m_tree;
    const Plan& m_base;
    /// Maps a module's path to the index of its unit.
    std::map<std::string, size_t> m_units;
    size_t m_size = 0;
};

} // namespace bitpress
