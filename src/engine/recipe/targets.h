#pragma once

#include "engine/graph/module_tree.h"
#include "engine/recipe/recipe.h"

#include <map>
#include <string>
#include <vector>

namespace bitpress {

/// Throws an input error for an unknown path, targets that overlap, or an exclusion that is not
/// below its target.
void validateTargets(const std::vector<Target>& targets, const ModuleTree& tree,
                     const Model& model);

/// The target that holds a module, or one weight of it; null if none does or it is excluded.
const Target* findTarget(const std::vector<Target>& targets, const std::string& modulePath,
                         const std::string& weightName = {});

/// Whether a target's `exclude` names it, as opposed to its lying beside all targets.
bool isExcluded(const std::vector<Target>& targets, const std::string& modulePath,
                const std::string& weightName = {});

/// The selection state of a module that directly owns quantizable layers.
struct Tick {
    bool ticked = false;
    std::vector<std::string> weightNames;
    /// A target without a path or exclusions.
    Target settings;
};

/// The outermost ticked module around `modulePath`, or itself. Its settings apply to all below it.
std::string ownerOf(const std::map<std::string, Tick>& ticks, const std::string& modulePath);

/// Targets that do not overlap and hold exactly the ticked modules' layers. `ticks` is by path.
/// A module with a ticked layer of its own passes its settings on to those below it.
std::vector<Target> targetsFromTicks(const ModuleTree& tree,
                                     const std::map<std::string, Tick>& ticks);

} // namespace bitpress
