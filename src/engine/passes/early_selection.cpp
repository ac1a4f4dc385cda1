#include "engine/passes/early_selection.h"

#include "engine/graph/emitter.h"
#include "engine/runtime/aliasing.h"

#include <algorithm>
#include <utility>

namespace bitpress {
namespace {

constexpr int64_t tokenAxis = 1; // of [batch, tokens, features]

/// The token that a node picks, if that is all it does.
std::optional<int64_t> tokenPickedBy(const Node& node, const Graph& graph)
{
    if (node.target != "aten.select.int" || node.reads().size() != 1 ||
        graph.tensors.at(node.valueOf("self")).rank() != 3 || node.integer("dim", 0) != tokenAxis) {
        return std::nullopt;
    }
    return node.integer("index", 0);
}

/// Whether each token of the node's result depends on that token alone. Operands without a token
/// axis must be a layer's weights, or run along the features.
bool treatsTokensAlone(const Node& node, const Graph& graph)
{
    static const std::set<std::string> operators{"aten.linear", "aten.layer_norm", "aten.add",
                                                 "aten.mul",    "aten.gelu",       "aten.relu",
                                                 "aten.silu",   "aten.tanh"};
    if (!operators.contains(node.op()) || node.outputs.size() != 1 ||
        (node.op() == "aten.layer_norm" &&
         (node.find("normalized_shape")->as<ArgumentList>() == nullptr ||
          node.find("normalized_shape")->as<ArgumentList>()->items.size() != 1))) {
        return false;
    }
    const Symbolic& tokens = graph.tensors.at(node.result()).sizes[tokenAxis];
    return std::ranges::all_of(node.reads(), [&](const ValueRef& value) {
        if (value.kind != ValueKind::Tensor) {
            return false;
        }
        const TensorInfo& info = graph.tensors.at(value.name);
        return info.rank() == 3 ? info.sizes[tokenAxis].sameAs(tokens)
                                : info.rank() <= 1 || value.name == node.valueOf("weight");
    });
}

TensorInfo withoutTokens(const TensorInfo& info)
{
    return describeTensor(info.dtype, {info.sizes[0], info.sizes[2]});
}

/// The values of which nothing but `selection`'s token is ever used.
std::set<std::string> narrowableValues(const Graph& graph, const Node& selection)
{
    const DataFlow flow(graph);
    const Aliasing aliasing(graph);
    std::set<std::string> values;
    for (auto node = graph.nodes.rbegin(); node != graph.nodes.rend(); ++node) {
        const std::string value = node->result();
        const auto isNarrowed = [&](const Node* reader) {
            return reader == &selection || values.contains(reader->result());
        };
        const auto isWritten = [&](const ValueRef& read) { return aliasing.isWritten(read.name); };
        if (graph.tensors.contains(value) && graph.tensors.at(value).rank() == 3 &&
            !flow.isOutput(value) && !flow.readers(value).empty() && !aliasing.isWritten(value) &&
            std::ranges::all_of(flow.readers(value), isNarrowed) &&
            std::ranges::none_of(node->reads(), isWritten) && treatsTokensAlone(*node, graph)) {
            values.insert(value);
        }
    }
    return values;
}

void narrow(Graph& graph, const std::string& selectionId, int64_t token,
            const std::set<std::string>& values)
{
    std::map<std::string, std::string> picked; // full value to its selected token
    std::map<std::string, std::string> replacements;
    for (Node& node : std::exchange(graph.nodes, {})) {
        if (node.id == selectionId) {
            replacements[node.result()] = node.valueOf("self");
            continue;
        }
        Emitter emitter(graph, node.moduleStack);
        const auto pick = [&](const std::string& value) {
            if (values.contains(value) || emitter.info(value).rank() != 3) {
                return value;
            }
            auto [entry, isNew] = picked.try_emplace(value);
            if (isNew) {
                entry->second = emitter.apply("aten.select.int", value,
                                              {{"dim", {tokenAxis}}, {"index", {token}}},
                                              withoutTokens(emitter.info(value)));
            }
            return entry->second;
        };
        if (values.contains(node.result())) {
            for (NamedArgument& input : node.inputs) {
                input.argument.renameValues(pick);
            }
            graph.tensors[node.result()] = withoutTokens(graph.tensors[node.result()]);
        }
        graph.nodes.push_back(std::move(node));
    }
    graph.replaceReads(replacements);
}

} // namespace

void selectTokensEarly(Graph& graph)
{
    // The last selection is the classifier's. An unrolled loop may have thousands of others.
    const auto selection = std::find_if(graph.nodes.rbegin(), graph.nodes.rend(), [&](auto& node) {
        return tokenPickedBy(node, graph).has_value();
    });
    if (selection == graph.nodes.rend()) {
        return;
    }
    if (const std::set<std::string> values = narrowableValues(graph, *selection); !values.empty()) {
        narrow(graph, std::string(selection->id), tokenPickedBy(*selection, graph).value_or(0),
               values);
    }
}

} // namespace bitpress
