#include "engine/passes/filled_constants.h"

#include "engine/runtime/aliasing.h"
#include "engine/runtime/aten.h"
#include "engine/runtime/constants.h"
#include "engine/runtime/operators.h"
#include "engine/runtime/program.h"

#include <algorithm>

namespace bitpress {
namespace {

/// Rewrites x.new_zeros(…) and the like as zeros(…), since they depend only on the type of x.
void detachFactories(Graph& graph)
{
    for (Node& node : graph.nodes) {
        const std::string op = node.op();
        if ((op == "aten.new_zeros" || op == "aten.new_ones" || op == "aten.new_full") &&
            node.reads().size() == 1) {
            node.target = "aten." + op.substr(op.find('_') + 1) + ".default";
            std::erase_if(node.inputs, [](const NamedArgument& input) {
                return input.name == "self" || input.name == "dtype";
            });
            node.inputs.push_back({"dtype", {graph.tensors.at(node.result()).dtype}, true});
        }
    }
}

/// Replaces a tensor that is filled in place by a stored constant; `family` names its views. Does
/// nothing if the content depends on an input, or is read before the last write.
void storeIfConstant(Model& model, const std::set<std::string>& family)
{
    std::vector<Node>& nodes = model.graph.nodes;
    const auto isMember = [&](const ValueRef& value) { return family.contains(value.name); };
    const auto writes = [&](const Node& node) {
        return std::ranges::any_of(effectsOf(node).written, [&](const std::string& value) {
            return family.contains(value);
        });
    };
    const auto end = std::find_if(nodes.rbegin(), nodes.rend(), writes).base();
    const ConstantValues constants(model);
    Graph filling{.tensors = model.graph.tensors};
    std::set<std::string> made;
    const auto append = [&](const Node& node) {
        if (made.insert(node.result()).second) {
            filling.nodes.push_back(node);
        }
    };
    std::set<std::string> members;
    for (const Node& node : std::span(nodes.begin(), end)) {
        if (std::ranges::none_of(node.results(), isMember)) {
            if (std::ranges::any_of(node.reads(), isMember)) {
                return;
            }
            continue;
        }
        for (const ValueRef& read : node.reads()) {
            if (effectsOf(node).random || (!members.contains(read.name) &&
                                           (isMember(read) || !constants.contains(read.name)))) {
                return;
            }
            std::ranges::for_each(
                isMember(read) ? std::vector<Node>() : constants.nodesBehind(read.name), append);
        }
        append(node);
        for (const ValueRef& result : node.results()) {
            members.insert(result.name);
            filling.outputs.push_back({result});
        }
    }
    if (members.empty() || drawsRandomNumbers(filling)) {
        return;
    }
    const Values results = Program(filling, model.weights).run({}, {});
    const std::string owner = filling.nodes.back().modulePath();
    std::erase_if(nodes, [&](const Node& node) { return members.contains(node.result()); });
    const DataFlow flow(model.graph);
    std::map<std::string, std::string> replacements;
    for (size_t i = 0; i < results.size(); ++i) {
        if (const std::string& value = filling.outputs[i].as<ValueRef>()->name;
            flow.isUsed(value)) {
            replacements[value] = model.addWeight(childPath(owner, "filled"), Weight::Kind::Buffer,
                                                  fromAten(results[i].toTensor()).clone());
        }
    }
    model.graph.replaceReads(replacements);
}

} // namespace

Model withFilledConstantsStored(Model model)
{
    detachFactories(model.graph);
    const Aliasing aliasing(model.graph);
    std::vector<std::set<std::string>> families;
    for (const Node& node : model.graph.nodes) {
        for (const std::string& value : effectsOf(node).written) {
            const auto views = aliasing.family(value);
            if (const std::set<std::string> family(views.begin(), views.end());
                std::ranges::count(families, family) == 0) {
                families.push_back(family);
            }
        }
    }
    for (const std::set<std::string>& family : families) {
        storeIfConstant(model, family);
    }
    return model;
}

} // namespace bitpress
