#include "engine/graph/module_tree.h"

#include <set>

namespace bitpress {
namespace {

// The type of a module that ran no operator, whose class the graph therefore does not record.
constexpr const char* unknownType = "Module";

} // namespace

ModuleTree::ModuleTree() : m_modules{{.type = unknownType}}, m_indexOfPath{{"", 0}} {}

ModuleTree::ModuleTree(const Model& model) : ModuleTree()
{
    for (const std::string& path : model.modulePaths) {
        add(path);
    }
    model.graph.forEachNode([&](const Node& node) {
        for (const ModuleCall& call : node.moduleStack) {
            add(call.path).type = call.className.substr(call.className.rfind('.') + 1);
        }
    });

    std::set<std::pair<int, Tensor::Identity>> counted;
    for (const Weight& weight : model.weights) {
        const std::string owner = parentPath(weight.name);
        add(owner);
        for (int index = m_indexOfPath.at(owner); index >= 0; index = m_modules[index].parent) {
            if (counted.emplace(index, weight.tensor.identity()).second) {
                Module& module = m_modules[index];
                module.bytes += weight.tensor.byteSize();
                module.parameters +=
                    weight.kind == Weight::Kind::Parameter ? weight.tensor.count() : 0;
            }
        }
    }
}

Module& ModuleTree::add(const std::string& path)
{
    if (const std::optional<int> index = find(path)) {
        return m_modules[*index];
    }
    add(parentPath(path));
    const int parent = m_indexOfPath.at(parentPath(path));
    const auto index = static_cast<int>(m_modules.size());
    m_modules[parent].children.push_back(index);
    m_indexOfPath[path] = index;
    return m_modules.emplace_back(Module{.path = path, .type = unknownType, .parent = parent});
}

std::optional<int> ModuleTree::find(const std::string& path) const
{
    const auto found = m_indexOfPath.find(path);
    return found == m_indexOfPath.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string> ModuleTree::paths() const
{
    std::vector<std::string> all;
    all.reserve(m_modules.size());
    for (const Module& module : m_modules) {
        all.push_back(module.path);
    }
    return all;
}

} // namespace bitpress
