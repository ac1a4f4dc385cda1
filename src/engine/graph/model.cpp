#include "engine/graph/model.h"

#include <algorithm>

namespace bitpress {

std::vector<std::vector<std::string>> Nesting::leafPaths() const
{
    if (type.empty()) {
        return {{}};
    }
    std::vector<std::vector<std::string>> paths;
    for (size_t i = 0; i < children.size(); ++i) {
        const Key key = i < keys.size() ? keys[i] : Key(static_cast<int64_t>(i));
        const auto* text = std::get_if<std::string>(&key);
        for (std::vector<std::string>& path : children[i].leafPaths()) {
            path.insert(path.begin(),
                        text != nullptr ? *text : std::to_string(std::get<int64_t>(key)));
            paths.push_back(std::move(path));
        }
    }
    return paths;
}

std::string Model::addWeight(const std::string& name, Weight::Kind kind, const Tensor& tensor)
{
    const std::string unused = weights.freshName(name);
    std::string value = graph.freshName((kind == Weight::Kind::Parameter ? "p_" : "b_") + unused);
    graph.tensors[value] = TensorInfo::of(tensor);
    weights.add({value, unused, kind, tensor});
    return value;
}

void Model::dropUnusedWeights()
{
    const DataFlow flow(graph);
    std::set<Tensor::Identity> used;
    for (const Weight& weight : weights) {
        if (flow.isUsed(weight.value) ||
            std::ranges::find(mutations, weight.name, &Mutation::target) != mutations.end()) {
            used.insert(weight.tensor.identity());
        }
    }
    weights.removeIf([&](const Weight& weight) {
        return !used.contains(weight.tensor.identity()) && graph.tensors.erase(weight.value) > 0;
    });
}

std::vector<std::string> Model::inputValues() const
{
    std::vector<std::string> names;
    names.reserve(graph.inputs.size());
    for (const Argument& input : graph.inputs) {
        names.push_back(input.as<ValueRef>() != nullptr ? input.as<ValueRef>()->name : "");
    }
    return names;
}

std::vector<std::vector<std::string>> Model::inputPaths() const
{
    std::vector<std::vector<std::string>> paths = inputNesting.leafPaths();
    for (std::vector<std::string>& path : paths) {
        if (path.size() < 2) {
            continue;
        }
        const bool positional = path.front() == "0";
        path.erase(path.begin());
        for (size_t i = 0; positional && i < argumentNames.size(); ++i) {
            if (path.front() == std::to_string(i)) {
                path.front() = argumentNames[i];
            }
        }
    }
    paths.resize(graph.inputs.size());
    return paths;
}

std::vector<Argument> Model::userOutputs() const
{
    return {graph.outputs.begin() + static_cast<ptrdiff_t>(mutations.size()), graph.outputs.end()};
}

std::string parentPath(const std::string& path)
{
    const size_t dot = path.rfind('.');
    return dot == std::string::npos ? "" : path.substr(0, dot);
}

std::string childPath(const std::string& parent, const std::string& name)
{
    return parent.empty() ? name : parent + "." + name;
}

bool pathIsWithin(const std::string& path, const std::string& ancestor)
{
    return ancestor.empty() || (path.starts_with(ancestor) &&
                                (path.size() == ancestor.size() || path[ancestor.size()] == '.'));
}

std::string displayPath(const std::string& path)
{
    return path.empty() ? "(root)" : path;
}

} // namespace bitpress
