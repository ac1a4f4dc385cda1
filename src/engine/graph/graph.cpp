#include "engine/graph/graph.h"

#include "engine/core/text.h"

#include <algorithm>
#include <stdexcept>

namespace bitpress {
namespace {

int64_t literalInteger(const Argument& argument, std::string_view name)
{
    if (const auto* integer = argument.as<int64_t>()) {
        return *integer;
    }
    if (const auto* flag = argument.as<bool>()) {
        return *flag ? 1 : 0;
    }
    throw std::invalid_argument("'" + std::string(name) + "' is not a fixed integer");
}

void append(std::vector<ValueRef>& references, const Argument& argument)
{
    if (const auto* reference = argument.as<ValueRef>()) {
        references.push_back(*reference);
    } else if (const auto* list = argument.as<ArgumentList>()) {
        for (const Argument& item : list->items) {
            append(references, item);
        }
    }
}

} // namespace

std::optional<double> Argument::number() const
{
    if (const auto* real = as<double>()) {
        return *real;
    }
    if (as<int64_t>() != nullptr || as<bool>() != nullptr) {
        return static_cast<double>(literalInteger(*this, ""));
    }
    return std::nullopt;
}

std::vector<ValueRef> Argument::references() const
{
    std::vector<ValueRef> found;
    append(found, *this);
    return found;
}

void Argument::renameValues(const std::function<std::string(const std::string&)>& rename)
{
    if (auto* reference = std::get_if<ValueRef>(&value)) {
        reference->name = rename(reference->name);
    } else if (auto* list = std::get_if<ArgumentList>(&value)) {
        for (Argument& item : list->items) {
            item.renameValues(rename);
        }
    }
}

std::string Node::op() const
{
    return target.substr(0, target.find('.', target.find('.') + 1));
}

std::string Node::modulePath() const
{
    return moduleStack.empty() ? "" : moduleStack.back().path;
}

const Argument* Node::find(std::string_view name) const
{
    const auto input = std::ranges::find(inputs, name, &NamedArgument::name);
    return input == inputs.end() || input->argument.isNone() ? nullptr : &input->argument;
}

void Node::set(const std::string& name, Argument argument)
{
    const auto input = std::ranges::find(inputs, name, &NamedArgument::name);
    if (input == inputs.end()) {
        inputs.push_back({name, std::move(argument)});
    } else {
        input->argument = std::move(argument);
    }
}

std::string Node::valueOf(std::string_view name) const
{
    const Argument* argument = find(name);
    const auto* reference = argument != nullptr ? argument->as<ValueRef>() : nullptr;
    return reference != nullptr ? reference->name : "";
}

double Node::number(std::string_view name, double fallback) const
{
    const Argument* argument = find(name);
    if (argument != nullptr && !argument->number()) {
        throw std::invalid_argument("'" + std::string(name) + "' is not a fixed number");
    }
    return argument != nullptr ? *argument->number() : fallback;
}

std::string Node::text(std::string_view name, const std::string& fallback) const
{
    const Argument* argument = find(name);
    const auto* words = argument != nullptr ? argument->as<std::string>() : nullptr;
    return words != nullptr ? *words : fallback;
}

int64_t Node::integer(std::string_view name, int64_t fallback) const
{
    const Argument* argument = find(name);
    return argument != nullptr ? literalInteger(*argument, name) : fallback;
}

std::vector<int64_t> Node::integers(std::string_view name, std::vector<int64_t> fallback) const
{
    const Argument* argument = find(name);
    if (argument == nullptr) {
        return fallback;
    }
    const auto* list = argument->as<ArgumentList>();
    if (list == nullptr) {
        return {literalInteger(*argument, name)};
    }
    std::vector<int64_t> values;
    values.reserve(list->items.size());
    for (const Argument& item : list->items) {
        values.push_back(literalInteger(item, name));
    }
    return values.empty() ? fallback : values;
}

std::vector<ValueRef> Node::reads() const
{
    std::vector<ValueRef> found;
    for (const NamedArgument& input : inputs) {
        append(found, input.argument);
    }
    return found;
}

std::vector<ValueRef> Node::results() const
{
    std::vector<ValueRef> found;
    for (const Argument& output : outputs) {
        append(found, output);
    }
    return found;
}

std::string Node::result() const
{
    const std::vector<ValueRef> all = results();
    return all.empty() ? "" : all.front().name;
}

std::vector<const Graph*> Node::subgraphs() const
{
    std::vector<const Graph*> found;
    for (const NamedArgument& input : inputs) {
        if (const auto* subgraph = input.argument.as<Subgraph>()) {
            found.push_back(subgraph->graph.get());
        }
    }
    return found;
}

std::optional<int64_t> Symbolic::fixed() const
{
    const auto* value = std::get_if<int64_t>(&hint);
    return expression.empty() && value != nullptr ? std::optional(*value) : std::nullopt;
}

bool Symbolic::sameAs(const Symbolic& other) const
{
    return expression == other.expression && fixed() == other.fixed();
}

double TensorInfo::elementsAtExport() const
{
    double count = 1;
    for (const Symbolic& size : sizes) {
        const auto* length = std::get_if<int64_t>(&size.hint);
        count *= length != nullptr ? static_cast<double>(*length) : 1;
    }
    return count;
}

TensorInfo TensorInfo::of(const Tensor& tensor)
{
    TensorInfo info{.dtype = tensor.dtype()};
    for (int64_t axis = 0; axis < tensor.rank(); ++axis) {
        info.sizes.push_back({tensor.shape()[axis]});
        info.strides.push_back({tensor.strides()[axis]});
    }
    return info;
}

std::string Graph::freshName(const std::string& wanted) const
{
    std::string stem = toLower(wanted);
    std::ranges::replace_if(
        stem, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); }, '_');
    if (!isIdentifier(stem)) {
        stem.insert(0, "v_");
    }
    std::string name = stem;
    for (int number = 1; tensors.contains(name) || scalars.contains(name); ++number) {
        name = stem + "_" + std::to_string(number);
    }
    return name;
}

void Graph::replaceReads(const std::map<std::string, std::string>& replacements)
{
    const auto replace = [&](const std::string& name) {
        const auto found = replacements.find(name);
        return found == replacements.end() ? name : found->second;
    };
    for (Node& node : nodes) {
        for (NamedArgument& input : node.inputs) {
            input.argument.renameValues(replace);
        }
    }
    for (Argument& output : outputs) {
        output.renameValues(replace);
    }
}

std::map<std::string, const Node*> Graph::nodesById() const
{
    std::map<std::string, const Node*> byId;
    for (const Node& node : nodes) {
        byId.emplace(node.id, &node);
    }
    return byId;
}

void Graph::forEachNode(const std::function<void(const Node&)>& visit) const
{
    for (const Node& node : nodes) {
        visit(node);
        for (const Graph* body : node.subgraphs()) {
            body->forEachNode(visit);
        }
    }
}

DataFlow::DataFlow(const Graph& graph)
{
    for (const Node& node : graph.nodes) {
        for (const ValueRef& value : node.reads()) {
            std::vector<const Node*>& readers = m_readers[value.name];
            if (readers.empty() || readers.back() != &node) {
                readers.push_back(&node);
            }
        }
        for (const ValueRef& value : node.results()) {
            m_producers[value.name] = &node;
        }
    }
    for (const Argument& output : graph.outputs) {
        for (const ValueRef& value : output.references()) {
            m_outputs.insert(value.name);
        }
    }
}

const Node* DataFlow::producer(const std::string& value) const
{
    const auto found = m_producers.find(value);
    return found == m_producers.end() ? nullptr : found->second;
}

const std::vector<const Node*>& DataFlow::readers(const std::string& value) const
{
    static const std::vector<const Node*> none;
    const auto found = m_readers.find(value);
    return found == m_readers.end() ? none : found->second;
}

bool DataFlow::isUsed(const std::string& value) const
{
    return isOutput(value) || !readers(value).empty();
}

const Node* DataFlow::soleReader(const std::string& value) const
{
    const std::vector<const Node*>& all = readers(value);
    return all.size() == 1 && !isOutput(value) ? all.front() : nullptr;
}

bool DataFlow::usesOnlyFirstResult(const Node& node) const
{
    const std::vector<ValueRef> results = node.results();
    return !results.empty() && std::none_of(results.begin() + 1, results.end(),
                                            [&](const ValueRef& v) { return isUsed(v.name); });
}

std::vector<Argument> operandsFor(const Node& node, const Graph& body)
{
    std::vector<Argument> operands; // the arguments after the last subgraph, lists flattened
    for (const NamedArgument& input : node.inputs) {
        if (input.argument.as<Subgraph>() != nullptr) {
            operands.clear();
        } else if (const auto* list = input.argument.as<ArgumentList>()) {
            operands.insert(operands.end(), list->items.begin(), list->items.end());
        } else {
            operands.push_back(input.argument);
        }
    }
    operands.resize(body.inputs.size());
    return operands;
}

} // namespace bitpress
