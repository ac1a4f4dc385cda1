#include "engine/recipe/targets.h"

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/passes/stored_operands.h"

#include <algorithm>

namespace bitpress {
namespace {

Error unknownPath(const std::string& path, const ModuleTree& tree)
{
    return inputError(
        msg("The model has no module \"%1\".").with(path),
        suggestion(path, tree.paths(), msg("\"bitpress-cli inspect\" lists the modules' paths.")));
}

void validateExclusion(const std::string& path, const Target& target, const ModuleTree& tree,
                       const Model& model)
{
    const std::string fullPath = childPath(target.modulePath, path);
    const bool known = tree.find(path) ||
                       std::ranges::find(model.weights, path, &Weight::name) != model.weights.end();
    if (!known && !tree.find(fullPath)) {
        throw unknownPath(path, tree);
    }
    if (!known || path == target.modulePath || !pathIsWithin(path, target.modulePath)) {
        throw inputError(msg("The target \"%1\" excludes \"%2\", which is not below it.")
                             .with(displayPath(target.modulePath), displayPath(path)),
                         tree.find(fullPath) ? msg("Write the full path, \"%1\".").with(fullPath)
                                             : msg("Remove the exclusion."));
    }
}

class TickReader {
public:
    TickReader(const ModuleTree& tree, const std::map<std::string, Tick>& ticks)
        : m_tree(tree), m_ticks(ticks), m_ticked(tree.modules().size()),
          m_unticked(m_ticked.size()), m_settings(m_ticked.size())
    {
        for (const auto& [path, tick] : ticks) {
            for (int i = tree.find(path).value_or(-1); i >= 0; i = tree.at(i).parent) {
                ++(tick.ticked ? m_ticked : m_unticked)[i];
                if (tick.ticked && std::ranges::count(m_settings[i], tick.settings) == 0) {
                    m_settings[i].push_back(tick.settings);
                }
            }
        }
    }

    void collectTargets(int index, std::vector<Target>& targets) const
    {
        const Module& module = m_tree.at(index);
        const auto own = m_ticks.find(module.path);
        // One wide target with exclusions also covers the additions and pools between its layers.
        const bool ownsLayer = own != m_ticks.end() && own->second.ticked;
        if (ownsLayer || (m_ticked[index] > m_unticked[index] && m_settings[index].size() == 1)) {
            targets.push_back(ownsLayer ? own->second.settings : m_settings[index].front());
            targets.back().modulePath = module.path;
            collectExclusions(index, targets.back().exclude);
        } else if (m_ticked[index] > 0) {
            for (const int child : module.children) {
                collectTargets(child, targets);
            }
        }
    }

private:
    void collectExclusions(int index, std::vector<std::string>& paths) const
    {
        const Module& module = m_tree.at(index);
        if (m_unticked[index] == 0) {
            return;
        }
        if (m_ticked[index] == 0) {
            paths.push_back(module.path);
            return;
        }
        if (const auto own = m_ticks.find(module.path);
            own != m_ticks.end() && !own->second.ticked) {
            paths.insert(paths.end(), own->second.weightNames.begin(),
                         own->second.weightNames.end());
        }
        for (const int child : module.children) {
            collectExclusions(child, paths);
        }
    }

    const ModuleTree& m_tree;
    const std::map<std::string, Tick>& m_ticks;
    // For each module, the numbers of ticked and unticked modules at or below it.
    std::vector<int> m_ticked;
    std::vector<int> m_unticked;
    /// For each module, the distinct settings of the ticked modules at or below it.
    std::vector<std::vector<Target>> m_settings;
};

} // namespace

void validateTargets(const std::vector<Target>& targets, const ModuleTree& tree, const Model& model)
{
    for (auto target = targets.begin(); target != targets.end(); ++target) {
        const std::string& path = target->modulePath;
        if (!tree.find(path)) {
            throw unknownPath(path, tree);
        }
        for (const Target& earlier : std::span(targets.begin(), target)) {
            if (pathIsWithin(path, earlier.modulePath) || pathIsWithin(earlier.modulePath, path)) {
                throw inputError(msg("The targets \"%1\" and \"%2\" overlap.")
                                     .with(displayPath(earlier.modulePath), displayPath(path)),
                                 msg("Keep one of them; a target holds everything below it."));
            }
        }
        for (const std::string& excluded : target->exclude) {
            validateExclusion(excluded, *target, tree, model);
        }
    }
}

const Target* findTarget(const std::vector<Target>& targets, const std::string& modulePath,
                         const std::string& weightName)
{
    const auto excludes = [&](const std::string& path) {
        return pathIsWithin(modulePath, path) || path == weightName ||
               path == sourceNameOf(weightName);
    };
    for (const Target& target : targets) {
        if (pathIsWithin(modulePath, target.modulePath) &&
            std::ranges::none_of(target.exclude, excludes)) {
            return &target;
        }
    }
    return nullptr;
}

bool isExcluded(const std::vector<Target>& targets, const std::string& modulePath,
                const std::string& weightName)
{
    return findTarget(targets, modulePath, weightName) == nullptr &&
           std::ranges::any_of(targets, [&](const Target& target) {
               return pathIsWithin(modulePath, target.modulePath);
           });
}

std::string ownerOf(const std::map<std::string, Tick>& ticks, const std::string& modulePath)
{
    std::string owner = modulePath;
    for (const auto& [path, tick] : ticks) {
        owner = tick.ticked && pathIsWithin(owner, path) ? path : owner;
    }
    return owner;
}

std::vector<Target> targetsFromTicks(const ModuleTree& tree,
                                     const std::map<std::string, Tick>& ticks)
{
    std::vector<Target> targets;
    TickReader(tree, ticks).collectTargets(0, targets);
    return targets;
}

} // namespace bitpress
