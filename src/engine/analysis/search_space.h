#pragma once

#include "engine/analysis/allocation.h"
#include "engine/analysis/sensitivity.h"
#include "engine/graph/module_tree.h"

namespace bitpress {

/// One way to store a layer.
struct Option {
    Scheme scheme = Scheme::None;
    int64_t groupSize = Target().groupSize;
};

/// The ticked modules of a plan, in units that must have one option: a module with those below it,
/// and modules that share a weight. The arguments must outlive it.
class SearchSpace {
public:
    SearchSpace(const Model& model, const ModuleTree& tree, const Plan& base);

    size_t size() const { return m_size; }
    /// The base recipe with an option for each unit, and these slow repairs in place of its own.
    Recipe recipeFor(const std::vector<Option>& options, const Repairs& slow) const;
    /// For each unit, its bytes under a plan and its error.
    std::vector<Offer> offersOf(const Plan& plan, const std::vector<Sensitivity>& scores) const;

private:
    const Model& m_model;
    const ModuleTree& m_tree;
    const Plan& m_base;
    /// By module path.
    std::map<std::string, size_t> m_units;
    size_t m_size = 0;
};

} // namespace bitpress
