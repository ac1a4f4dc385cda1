#include "engine/runtime/operators.h"

#include "engine/runtime/dispatch.h"
#include "engine/runtime/kernel.h"
#include "engine/runtime/training_mode.h"

#include <algorithm>
#include <ranges>

namespace bitpress {
namespace {

bool isDropout(const Node& node)
{
    const std::string op = node.op();
    return op.ends_with("dropout") || op.ends_with("dropout_");
}

void appendNames(std::vector<std::string>& names, const Argument* argument)
{
    if (argument != nullptr) {
        for (const ValueRef& value : argument->references()) {
            names.push_back(value.name);
        }
    }
}

} // namespace

bool canRun(const std::string& target)
{
    return findBuiltin(target) != nullptr || findOperator(target).has_value();
}

void requireKnownOperators(const Graph& graph)
{
    graph.forEachNode([](const Node& node) {
        if (!canRun(node.target)) {
            throw cannotRun(node);
        }
    });
}

std::vector<NamedArgument> namedArguments(const std::string& target,
                                          std::vector<Argument> arguments)
{
    const std::optional<c10::OperatorHandle> handle = findOperator(target);
    if (!handle) {
        throw std::invalid_argument(target + " is no operator");
    }
    const std::vector<c10::Argument>& parameters = handle->schema().arguments();
    std::vector<NamedArgument> named;
    for (size_t i = 0; i < arguments.size(); ++i) {
        if (!arguments[i].isNone() || !parameters.at(i).kwarg_only()) {
            named.push_back(
                {parameters.at(i).name(), std::move(arguments[i]), parameters[i].kwarg_only()});
        }
    }
    return named;
}

Effects effectsOf(const Node& node)
{
    if (isIdleDropout(node)) {
        return {.viewed = {node.valueOf("input"), node.valueOf("self")}};
    }
    Effects effects;
    const std::optional<c10::OperatorHandle> handle = findOperator(node.target);
    if (!handle) {
        return effects;
    }
    for (const c10::Argument& parameter : handle->schema().arguments()) {
        if (const c10::AliasInfo* alias = parameter.alias_info()) {
            appendNames(effects.viewed, node.find(parameter.name()));
            if (alias->isWrite()) {
                appendNames(effects.written, node.find(parameter.name()));
            }
        }
    }
    // Views and writes that the schemas do not declare.
    if (node.op() == "aten._unsafe_view" || node.op() == "aten.type_as") {
        appendNames(effects.viewed, node.find("self"));
    }
    if (isInTrainingMode(node)) {
        appendNames(effects.written, node.find("running_mean"));
        appendNames(effects.written, node.find("running_var"));
    }
    // Attention and recurrent operators are tagged as random, but are so only with dropout on.
    const bool takesDropout = std::ranges::any_of(handle->schema().arguments(), [](const auto& p) {
        return p.name().starts_with("dropout");
    });
    const bool dropsOut = node.number("dropout_p", 0) > 0 ||
                          (node.number("dropout", 0) > 0 && node.integer("train", 0) != 0);
    effects.random =
        handle->hasTag(at::Tag::nondeterministic_seeded) && (!takesDropout || dropsOut);
    return effects;
}

std::string functionalTwin(const std::string& target)
{
    const size_t underscore = target.rfind("_.");
    if (underscore == std::string::npos || underscore == 0 || target[underscore - 1] == '_') {
        return "";
    }
    std::string twin = std::string(target).erase(underscore, 1);
    const std::optional<c10::OperatorHandle> inPlace = findOperator(target);
    const std::optional<c10::OperatorHandle> functional = findOperator(twin);
    const bool sameArguments =
        inPlace && functional &&
        std::ranges::equal(inPlace->schema().arguments(), functional->schema().arguments(), {},
                           &c10::Argument::name, &c10::Argument::name);
    return sameArguments ? twin : "";
}

bool isIdleDropout(const Node& node)
{
    return isDropout(node) && node.outputs.size() == 1 &&
           (node.integer("train", 1) == 0 || node.number("p", 0) == 0);
}

void removeDeadNodes(Graph& graph)
{
    std::set<std::string> used;
    for (const Argument& output : graph.outputs) {
        for (const ValueRef& value : output.references()) {
            used.insert(value.name);
        }
    }
    std::vector<Node> kept;
    for (Node& node : std::views::reverse(graph.nodes)) {
        const std::vector<ValueRef> results = node.results();
        if (results.empty() || !node.subgraphs().empty() || !effectsOf(node).written.empty() ||
            std::ranges::any_of(results, [&](const auto& v) { return used.contains(v.name); })) {
            for (const ValueRef& value : node.reads()) {
                used.insert(value.name);
            }
            kept.push_back(std::move(node));
        }
    }
    graph.nodes.assign(std::make_move_iterator(kept.rbegin()),
                       std::make_move_iterator(kept.rend()));
}

bool drawsRandomNumbers(const Graph& graph)
{
    bool random = false;
    graph.forEachNode([&](const Node& node) { random = random || effectsOf(node).random; });
    return random;
}

} // namespace bitpress
