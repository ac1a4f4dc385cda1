#include "engine/runtime/step_graphs.h"

#include "engine/core/text.h"
#include "engine/graph/signature.h"
#include "engine/runtime/operators.h"

#include <algorithm>
#include <stdexcept>

namespace bitpress {
namespace {

constexpr const char* sizeOperator = "aten.sym_size.int";

/// The marked values and the ports, by name.
struct Marks {
    std::map<std::string, std::string> inputs;
    std::map<std::string, std::string> pasts;
    std::map<std::string, std::string> cuts;
    std::string logits;

    explicit Marks(const Model& model) : logits(model.graph.outputs.at(0).references().at(0).name)
    {
        const std::vector<std::string> values = model.inputValues();
        for (size_t i = 0; i < values.size(); ++i) {
            inputs[model.inputLabels.at(i)] = values[i];
        }
        for (const Node& node : model.graph.nodes) {
            if (node.target == cache::past || node.target == cache::cut) {
                (node.target == cache::past ? pasts : cuts)[node.text("name", "")] = node.result();
            }
        }
    }

    /// The layers' keys and values, in the order that Optimum goes by.
    NamedValues presents(const std::function<bool(const std::string&)>& isWanted) const
    {
        NamedValues found;
        std::ranges::copy_if(cuts, std::back_inserter(found), [&](const auto& cut) {
            return cut.first.starts_with(cache::presentPrefix) && isWanted(cut.first);
        });
        std::ranges::sort(found, naturallyLess, &NamedValues::value_type::first);
        return found;
    }
};

NamedValues operator+(NamedValues first, const NamedValues& second)
{
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// The entry under its new name, if there is one.
NamedValues entryOf(const std::map<std::string, std::string>& values, const std::string& name,
                    const std::string& newName)
{
    return values.contains(name) ? NamedValues{{newName, values.at(name)}} : NamedValues();
}

/// Makes each size that an input has come from that input, since its old source may be cut off.
void readSizesFromInputs(Graph& graph)
{
    std::map<std::string, std::pair<Argument, int64_t>> sources; // by expression
    for (const Argument& input : graph.inputs) {
        const TensorInfo& info = graph.tensors.at(input.references().at(0).name);
        for (int64_t axis = 0; axis < info.rank(); ++axis) {
            sources.try_emplace(info.sizes[axis].expression, input, axis);
        }
    }
    sources.erase("");
    for (Node& node : graph.nodes) {
        if (node.target != sizeOperator) {
            continue;
        }
        const auto source = sources.find(graph.scalars.at(node.result()).value.expression);
        if (source != sources.end()) {
            node.inputs = {{"self", source->second.first}, {"dim", {source->second.second}}};
        }
    }
}

void removeCuts(Graph& graph)
{
    std::map<std::string, std::string> sources;
    std::erase_if(graph.nodes, [&](const Node& node) {
        return node.target == cache::cut &&
               sources.emplace(node.result(), node.valueOf("self")).second;
    });
    graph.replaceReads(sources);
}

/// Drops the nodes that make an input, or need more than the inputs and the weights.
void keepComputableNodes(Model& model)
{
    const std::vector<std::string> inputs = model.inputValues();
    std::set<std::string> known(inputs.begin(), inputs.end());
    const auto isKnown = [&](const ValueRef& value) {
        return known.contains(value.name) || model.findWeight(value.name) != nullptr;
    };
    std::erase_if(model.graph.nodes, [&](const Node& node) {
        if (known.contains(node.result()) || node.results().empty() ||
            !std::ranges::all_of(node.reads(), isKnown)) {
            return true;
        }
        for (const ValueRef& result : node.results()) {
            known.insert(result.name);
        }
        return false;
    });
    for (const Argument& output : model.graph.outputs) {
        if (!std::ranges::all_of(output.references(), isKnown)) {
            throw std::invalid_argument("the decoder reads more than its cache and its inputs");
        }
    }
}

void dropUnusedDescriptions(Model& model)
{
    const DataFlow flow(model.graph);
    const std::vector<std::string> inputs = model.inputValues();
    const auto isGone = [&](const auto& entry) {
        return flow.producer(entry.first) == nullptr && model.findWeight(entry.first) == nullptr &&
               std::ranges::count(inputs, entry.first) == 0;
    };
    std::erase_if(model.graph.tensors, isGone);
    std::erase_if(model.graph.scalars, isGone);
}

Model between(Model model, const NamedValues& inputs, const NamedValues& outputs)
{
    setPorts(model, inputs, outputs);
    readSizesFromInputs(model.graph);
    keepComputableNodes(model);
    removeCuts(model.graph);
    removeDeadNodes(model.graph);
    model.dropUnusedWeights();
    dropUnusedDescriptions(model);
    return model;
}

/// Names the axes as Optimum does, whose runners size the empty cache by them.
Model withAxisNames(Model model, const Marks& marks)
{
    const auto name = [&](const std::string& value, size_t axis, const char* label) {
        const Axis described = axisOf(model.graph.tensors.at(value).sizes.at(axis), model);
        model.axisLabels.try_emplace(described.symbol, label);
    };
    const bool hasEncoder = marks.inputs.contains(cache::decoderIds);
    const std::string& tokens = marks.inputs.at(hasEncoder ? cache::decoderIds : "input_ids");
    name(tokens, 0, "batch_size");
    name(tokens, 1, "sequence_length");
    const auto [present, value] = marks.presents(std::not_fn(cache::isOfEncoder)).at(0);
    name(marks.pasts.at(cache::pastOf(present)), 2, "past_sequence_length");
    name(value, 2, "total_sequence_length");
    if (hasEncoder) {
        name(marks.cuts.at(cache::encoderOutput), 1, "encoder_sequence_length");
    }
    model.axisLabels.erase("");
    return model;
}

/// Writes 0 for the length of the past in the description of every size.
void forgetPastLength(Graph& graph, const Symbolic& length)
{
    const auto forget = [&](Symbolic& size) {
        std::string& text = size.expression;
        if (text == length.expression) {
            size = {int64_t{0}};
        }
        for (size_t at = 0; (at = text.find(length.expression)) != std::string::npos;) {
            text.replace(at, length.expression.size(), "Integer(0)");
            size.hint = {};
        }
    };
    for (auto& [name, info] : graph.tensors) {
        std::ranges::for_each(info.sizes, forget);
        std::ranges::for_each(info.strides, forget);
        forget(info.offset);
    }
    for (auto& [name, info] : graph.scalars) {
        forget(info.value);
    }
}

void replaceByZero(Argument& argument, const std::set<std::string>& numbers)
{
    if (auto* list = std::get_if<ArgumentList>(&argument.value)) {
        for (Argument& item : list->items) {
            replaceByZero(item, numbers);
        }
    } else if (const auto* value = argument.as<ValueRef>();
               value != nullptr && numbers.contains(value->name)) {
        argument = {int64_t{0}};
    }
}

/// Leaves the cuts in place.
Model withoutPast(Model model)
{
    Graph& graph = model.graph;
    readSizesFromInputs(graph);
    std::set<std::string> pasts;
    std::set<std::string> zeros;
    std::map<std::string, std::string> joined;
    Symbolic length;
    std::erase_if(graph.nodes, [&](const Node& node) {
        const std::vector<ValueRef> reads = node.reads();
        if (node.target == cache::past) {
            const std::vector<Symbolic>& sizes = graph.tensors.at(node.result()).sizes;
            length = sizes.at(sizes.size() / 2);
            return pasts.insert(node.result()).second;
        }
        if (reads.empty() || !pasts.contains(reads[0].name)) {
            return false;
        }
        if (node.target == sizeOperator) {
            zeros.insert(node.result());
        } else if (node.op() == "aten.cat" && reads.size() == 2) {
            joined[node.result()] = reads[1].name;
        } else if (!node.results().empty()) {
            throw std::invalid_argument("its cache is read by " + node.target);
        }
        return true;
    });
    graph.replaceReads(joined);
    for (Node& node : graph.nodes) {
        for (NamedArgument& input : node.inputs) {
            replaceByZero(input.argument, zeros);
        }
    }
    if (!length.expression.empty()) {
        forgetPastLength(graph, length);
    }
    return model;
}

} // namespace

StepGraphs stepGraphsOf(const Model& model, EncoderCache encoderCache)
{
    const Marks marks(model);
    const Model whole = withAxisNames(model, marks);
    const NamedValues all = marks.presents([](const std::string&) { return true; });
    const NamedValues scores{{"logits", marks.logits}};
    const NamedValues outputs = scores + marks.presents(std::not_fn(cache::isOfEncoder));
    NamedValues pasts;
    for (const auto& [present, value] : all) {
        const std::string past = cache::pastOf(present);
        pasts.emplace_back(past, cache::isOfEncoder(present) ? value : marks.pasts.at(past));
    }
    if (!marks.inputs.contains(cache::decoderIds)) {
        const NamedValues tokens = entryOf(marks.inputs, "input_ids", "input_ids") +
                                   entryOf(marks.cuts, "attention_mask", "attention_mask") +
                                   entryOf(marks.cuts, "position_ids", "position_ids");
        return {between(whole, tokens + pasts, outputs)};
    }
    NamedValues source;
    for (const std::string& name : std::span(model.inputLabels).first(marks.inputs.size() - 2)) {
        source.emplace_back(name, marks.inputs.at(name));
    }
    const NamedValues tokens = entryOf(marks.inputs, cache::decoderIds, "input_ids") +
                               entryOf(marks.inputs, "attention_mask", cache::encoderMask);
    StepGraphs graphs{between(whole, tokens + pasts, outputs)};
    if (encoderCache == EncoderCache::FromEncoder) {
        graphs.encoder = between(withoutPast(whole), source, marks.presents(cache::isOfEncoder));
        return graphs;
    }
    const Model fresh = withoutPast(whole);
    graphs.encoder =
        between(fresh, source, entryOf(marks.cuts, cache::encoderOutput, cache::encoderOutput));
    graphs.firstStep =
        between(fresh, tokens + entryOf(marks.cuts, cache::encoderOutput, cache::encoderStates),
                scores + all);
    return graphs;
}

Model withoutCache(Model model)
{
    if (hasCache(model.graph)) {
        model = withoutPast(std::move(model));
        removeCuts(model.graph);
        dropUnusedDescriptions(model);
    }
    return model;
}

} // namespace bitpress
