#pragma once

#include "engine/graph/model.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace bitpress {

struct Module {
    std::string path; ///< empty for the root
    std::string type; ///< the class's short name
    /// These two include the modules below, and count tied weights once.
    int64_t parameters = 0;
    int64_t bytes = 0;

    int parent = -1;
    std::vector<int> children;

    /// The path's last segment.
    std::string name() const { return path.substr(path.rfind('.') + 1); }
};

/// The model's modules in the order they were declared. Index 0 is the root, and parents come
/// before their children.
class ModuleTree {
public:
    ModuleTree();
    /// Builds the tree from the model's module paths, its nodes' call stacks and its weights'
    /// names, since a graph keeps no module objects.
    explicit ModuleTree(const Model& model);

    /// Adds the module and its missing ancestors, unless it is there already.
    Module& add(const std::string& path);

    const std::vector<Module>& modules() const { return m_modules; }
    const Module& at(int index) const { return m_modules.at(index); }
    Module& at(int index) { return m_modules.at(index); }
    std::optional<int> find(const std::string& path) const;
    std::vector<std::string> paths() const;

private:
    std::vector<Module> m_modules;
    std::map<std::string, int> m_indexOfPath;
};

} // namespace bitpress
