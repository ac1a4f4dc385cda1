#include "engine/passes/functionalize.h"

#include "engine/graph/emitter.h"
#include "engine/runtime/aliasing.h"
#include "engine/runtime/operators.h"

#include <algorithm>
#include <utility>

namespace bitpress {
namespace {

/// The functional form of an in-place node; empty if it has none, or one that could give another
/// dtype: `x.add_(y)` keeps x's, but `x.add(y)` promotes.
std::string twinOfSameType(const Node& node, const Graph& graph)
{
    static const std::set<std::string> comparisons{"aten.eq_", "aten.ne_", "aten.lt_",
                                                   "aten.le_", "aten.gt_", "aten.ge_"};
    std::string twin = functionalTwin(node.target);
    if (twin.empty() || node.valueOf("self").empty() || comparisons.contains(node.op())) {
        return "";
    }
    const bool assigns = std::ranges::any_of(
        std::array{"aten.copy_", "aten.fill_", "aten.masked_", "aten.index_", "aten.scatter_"},
        [&](const char* start) { return node.target.starts_with(start); });
    const DType self = graph.tensors.at(node.valueOf("self")).dtype;
    const auto keepsType = [&](const ValueRef& value) {
        const auto info = graph.tensors.find(value.name);
        return info == graph.tensors.end() || info->second.dtype == self ||
               (isFloating(self) && !isFloating(info->second.dtype));
    };
    return assigns || std::ranges::all_of(node.reads(), keepsType) ? twin : "";
}

/// How to put a view's new values back: a node that lacks only the tensors.
struct Inverse {
    std::string target;
    std::vector<NamedArgument> settings;

    bool scatters() const { return target.ends_with("_scatter.default"); }
};

std::optional<Inverse> inverseOf(const Node& node, size_t index, const Graph& graph)
{
    static const std::set<std::string> reshaping{
        "aten.view",      "aten._unsafe_view", "aten.reshape",    "aten.view_as", "aten.reshape_as",
        "aten.flatten",   "aten.unflatten",    "aten.squeeze",    "aten.alias",   "aten.detach",
        "aten.unsqueeze", "aten.to",           "aten.contiguous", "aten.type_as"};
    static const std::set<std::string> ownInverses{"aten.t", "aten.mT", "aten.transpose",
                                                   "aten.numpy_T"};
    const std::string op = node.op();
    std::vector<NamedArgument> settings = node.inputs;
    std::erase_if(settings, [](const NamedArgument& input) { return input.name == "self"; });
    if (reshaping.contains(op) && node.target != "aten.view.dtype") {
        return Inverse{"aten.reshape_as.default"};
    }
    if (ownInverses.contains(op)) {
        return Inverse{node.target, settings};
    }
    if (op == "aten.slice" || op == "aten.select" || op == "aten.diagonal") {
        return Inverse{op + "_scatter.default", settings};
    }
    if (op == "aten.permute") {
        const std::vector<int64_t> order = node.integers("dims");
        std::vector<int64_t> back(order.size());
        for (int64_t axis = 0; axis < std::ssize(order); ++axis) {
            back.at((order[axis] + order.size()) % order.size()) = axis;
        }
        return Inverse{node.target, {{"dims", integerList(back)}}};
    }
    if (op != "aten.unbind" && op != "aten.chunk" && !op.starts_with("aten.split")) {
        return std::nullopt;
    }
    const NamedArgument axis{"dim", {node.integer("dim", 0)}};
    if (op == "aten.unbind") {
        return Inverse{"aten.select_scatter.default",
                       {axis, {"index", {static_cast<int64_t>(index)}}}};
    }
    int64_t start = 0;
    int64_t end = 0;
    const std::vector<ValueRef> parts = node.results();
    for (const ValueRef& part : std::span(parts).first(index + 1)) {
        const TensorInfo& info = graph.tensors.at(part.name);
        const int64_t along = node.integer("dim", 0);
        const auto length = info.sizes.at(along < 0 ? along + info.rank() : along).fixed();
        if (!length) {
            return std::nullopt;
        }
        start = std::exchange(end, end + *length);
    }
    return Inverse{"aten.slice_scatter.default", {axis, {"start", {start}}, {"end", {end}}}};
}

class Functionalizer {
public:
    Functionalizer(Graph& graph, Writes which)
        : m_graph(graph), m_aliasing(graph, Aliasing::Views::Recorded)
    {
        std::set<std::string> computed;
        std::set<std::string> unsuitable;
        for (const Node& node : graph.nodes) {
            for (const ValueRef& result : node.results()) {
                computed.insert(result.name);
            }
            if (!record(node)) {
                for (const ValueRef& value : node.reads()) {
                    unsuitable.insert(m_aliasing.rootOf(value.name));
                }
            }
        }
        std::erase_if(m_versions, [&](const auto& entry) {
            return unsuitable.contains(entry.first) ||
                   (which == Writes::ToTemporaries && !computed.contains(entry.first));
        });
    }

    void run()
    {
        const auto newest = std::bind_front(&Functionalizer::current, this);
        for (Node& node :
             m_versions.empty() ? std::vector<Node>() : std::exchange(m_graph.nodes, {})) {
            const std::string self = node.valueOf("self");
            const bool writes = isTracked(self) && !effectsOf(node).written.empty();
            for (NamedArgument& input : node.inputs) {
                input.argument.renameValues(newest);
            }
            node.target = writes ? functionalTwin(node.target) : node.target;
            for (const ValueRef& result : writes ? std::vector<ValueRef>() : node.results()) {
                remember(result.name, result.name);
            }
            m_graph.nodes.push_back(node);
            if (writes) {
                writeBack(self, node);
            }
        }
        for (Argument& output : m_graph.outputs) {
            output.renameValues(newest);
        }
    }

private:
    struct View {
        Node node;
        std::optional<Inverse> inverse;
    };

    /// Notes a view of written memory, or a write. False if that memory must be left as it is.
    bool record(const Node& node)
    {
        const Effects effects = effectsOf(node);
        const std::string self = node.valueOf("self");
        if (!effects.written.empty()) {
            if (self.empty()) {
                return false;
            }
            m_versions[m_aliasing.rootOf(self)] = 0;
            m_written[node.result()] = original(self);
            const std::string twin = twinOfSameType(node, m_graph);
            return effects.written == std::vector{self} && !twin.empty() &&
                   effectsOf(Node{.target = twin, .inputs = node.inputs}).viewed.empty() &&
                   isInvertible(self);
        }
        const std::vector<ValueRef> results = node.results();
        for (size_t i = 0; i < results.size(); ++i) {
            if (m_aliasing.isWritten(results[i].name) &&
                m_aliasing.rootOf(results[i].name) != results[i].name) {
                if (effects.viewed != std::vector{self}) {
                    return false;
                }
                m_views[results[i].name] = {node, inverseOf(node, i, m_graph)};
            }
        }
        return node.target != "higher_order.wrap_with_autocast"; // its body may write
    }

    /// An in-place operator's result is the tensor that it wrote to.
    std::string original(const std::string& value) const
    {
        const auto found = m_written.find(value);
        return found == m_written.end() ? value : found->second;
    }

    bool isInvertible(const std::string& value) const
    {
        const auto view = m_views.find(original(value));
        return view == m_views.end() ||
               (view->second.inverse && isInvertible(view->second.node.valueOf("self")));
    }

    bool isTracked(const std::string& value) const
    {
        return m_versions.contains(m_aliasing.rootOf(value));
    }

    void remember(const std::string& value, const std::string& name)
    {
        if (isTracked(value)) {
            m_current[value] = {name, m_versions[m_aliasing.rootOf(value)]};
        }
    }

    /// The name of the value as it is now, taking its view anew if the memory has changed since.
    std::string current(const std::string& read)
    {
        std::string value = isTracked(read) ? original(read) : read;
        const auto known = m_current.find(value);
        if (known == m_current.end()) {
            return value;
        }
        if (known->second.second != m_versions[m_aliasing.rootOf(value)]) {
            Node view = m_views.at(value).node;
            view.set("self", Argument::tensor(current(view.valueOf("self"))));
            for (Argument& output : view.outputs) {
                output.renameValues([&](const std::string& name) {
                    std::string fresh =
                        m_graph.freshName(name + "_at_" + std::to_string(m_graph.nodes.size()));
                    m_graph.tensors[fresh] = m_graph.tensors.at(name);
                    remember(name, fresh);
                    return fresh;
                });
            }
            view.id = view.result();
            m_graph.nodes.push_back(std::move(view));
        }
        return m_current[value].first;
    }

    void writeBack(const std::string& self, const Node& write)
    {
        Emitter emitter(m_graph, write.moduleStack);
        std::string target = original(self);
        std::string values = write.result();
        bool keepsStrides = !m_views.contains(target);
        for (auto view = m_views.find(target); view != m_views.end(); view = m_views.find(target)) {
            const Inverse& inverse = view->second.inverse.value();
            target = original(view->second.node.valueOf("self"));
            const TensorInfo info = emitter.info(target);
            std::vector<NamedArgument> rest = inverse.settings;
            keepsStrides = inverse.scatters();
            if (inverse.scatters()) {
                rest.insert(rest.begin(), {"src", Argument::tensor(values)});
                values = current(target);
            } else if (inverse.target == "aten.reshape_as.default") {
                rest.push_back({"other", Argument::tensor(current(target))});
            }
            values = emitter.apply(inverse.target, values, rest, info);
        }
        if (!keepsStrides) { // later views may depend on them
            values = emitter.apply("aten.copy.default", current(target),
                                   {{"src", Argument::tensor(values)}});
        }
        ++m_versions[target];
        remember(target, values);
    }

    Graph& m_graph;
    Aliasing m_aliasing;
    std::map<std::string, View> m_views;
    std::map<std::string, std::string> m_written;
    /// The number of writes so far, for each root that is rewritten.
    std::map<std::string, int> m_versions;
    /// Each value's latest name, and the version of its root that it shows.
    std::map<std::string, std::pair<std::string, int>> m_current;
};

} // namespace

void removeInPlaceOperators(Graph& graph)
{
    const Aliasing aliasing(graph);
    const DataFlow flow(graph);
    for (Node& node : graph.nodes) {
        const std::string twin = twinOfSameType(node, graph);
        if (twin.empty()) {
            continue;
        }
        // The write is invisible if it lands in a temporary that nothing looks at afterwards.
        const auto couldSeeWrite = [&](const std::string& value) {
            const Node* producer = flow.producer(value);
            const std::vector<const Node*>& readers = flow.readers(value);
            return producer == nullptr ||
                   (producer < &node &&
                    (flow.isOutput(value) || (!readers.empty() && readers.back() > &node)));
        };
        if (std::ranges::none_of(aliasing.family(node.valueOf("self")), couldSeeWrite)) {
            node.target = twin;
        }
    }
}

void functionalize(Graph& graph, Writes which)
{
    Functionalizer(graph, which).run();
}

} // namespace bitpress
