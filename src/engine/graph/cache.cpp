#include "engine/graph/cache.h"

#include "engine/graph/emitter.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace bitpress {
namespace {

NamedValues labelled(const std::vector<std::string>& names, std::span<const Argument> ports)
{
    NamedValues named;
    for (const std::string& name : names) {
        named.emplace_back(name, ports[named.size()].references().at(0).name);
    }
    return named;
}

Node pastNode(const Graph& graph, const std::string& name, const std::string& value,
              const std::string& like)
{
    Shape size;
    for (const Symbolic& length : graph.tensors.at(value).sizes) {
        size.push_back(length.fixed().value_or(0));
    }
    return {value,
            cache::past,
            {{"like", Argument::tensor(like)}, {"name", {name}}, {"size", integerList(size)}},
            {Argument::tensor(value)}};
}

} // namespace

std::string cache::pastOf(const std::string& present)
{
    return std::string(pastPrefix) + present.substr(presentPrefix.size());
}

bool cache::isOfEncoder(const std::string& name)
{
    return name.find(".encoder.") != std::string::npos;
}

void setPorts(Model& model, const NamedValues& inputs, const NamedValues& outputs)
{
    const auto tupleOf = [](size_t count) {
        return Nesting{.type = "builtins.tuple", .children = std::vector<Nesting>(count)};
    };
    model.inputNesting = tupleOf(0);
    model.inputNesting.children.push_back(tupleOf(inputs.size()));
    model.inputNesting.children.emplace_back().type = "builtins.dict";
    model.outputNesting = tupleOf(outputs.size());
    model.graph.inputs = model.graph.outputs = {};
    model.inputNames = model.argumentNames = model.inputLabels = model.outputLabels = {};
    model.guards.clear();
    for (auto [name, value] : inputs) {
        model.graph.inputs.push_back(Argument::tensor(value));
        model.inputNames.push_back(value);
        model.inputLabels.push_back(name);
        std::ranges::replace(name, '.', '_');
        model.argumentNames.push_back(name);
    }
    for (const auto& [name, value] : outputs) {
        model.graph.outputs.push_back(Argument::tensor(value));
        model.outputLabels.push_back(name);
    }
}

void markCache(Model& model, const std::vector<std::string>& pasts,
               const std::vector<std::string>& cuts)
{
    Graph& graph = model.graph;
    if (model.inputLabels.size() < 2 || !model.mutations.empty() ||
        graph.inputs.size() != model.inputLabels.size() + pasts.size() ||
        graph.outputs.size() != model.outputLabels.size() + cuts.size()) {
        throw std::invalid_argument("its cache does not match its graph");
    }
    const NamedValues inputs = labelled(model.inputLabels, graph.inputs);
    std::multimap<std::string, std::string> names; // by value
    for (const auto& [name, value] : labelled(cuts, std::span(graph.outputs).last(cuts.size()))) {
        names.emplace(value, name);
    }
    const std::vector<Node> body = std::exchange(graph.nodes, {});
    const std::string& tokens = inputs[inputs.size() - 2].second;
    for (const auto& [name, value] : labelled(pasts, std::span(graph.inputs).last(pasts.size()))) {
        graph.nodes.push_back(pastNode(graph, name, value, tokens));
    }
    std::map<std::string, std::string> marked;
    for (Node node : body) {
        for (NamedArgument& input : node.inputs) {
            input.argument.renameValues([&](const std::string& value) {
                return marked.contains(value) ? marked[value] : value;
            });
        }
        graph.nodes.push_back(node);
        for (const ValueRef& result : node.results()) {
            if (names.count(result.name) > 1) {
                throw std::invalid_argument("two parts of its cache are one value");
            }
            if (const auto name = names.find(result.name); name != names.end()) {
                marked[result.name] =
                    Emitter(graph, node.moduleStack)
                        .apply(cache::cut, result.name, {{"name", {name->second}}});
            }
        }
    }
    setPorts(model, inputs, labelled(model.outputLabels, graph.outputs));
}

bool hasCache(const Graph& graph)
{
    return std::ranges::count(graph.nodes, cache::past, &Node::target) > 0;
}

bool takesCache(const Model& model)
{
    return std::ranges::any_of(model.inputLabels, [](const std::string& name) {
        return name.starts_with(cache::pastPrefix);
    });
}

} // namespace bitpress
