#pragma once

#include "engine/core/tensor.h"

#include <complex>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

namespace bitpress {

struct Graph;
struct Argument;

enum class ValueKind { Tensor, Int, Float, Bool };

/// Names a graph input, a weight or a node's result.
struct ValueRef {
    std::string name;
    ValueKind kind = ValueKind::Tensor;
};

struct ArgumentList {
    /// The element type, stored because an empty list does not reveal it.
    enum class Kind {
        Ints,
        Floats,
        Bools,
        Strings,
        Tensors,
        OptionalTensors,
        SymInts,
        SymFloats,
        SymBools,
    };
    Kind kind = Kind::Ints;
    std::vector<Argument> items;
};

/// The body of a higher-order operator. Its value names are a scope of their own.
struct Subgraph {
    std::string name;
    std::shared_ptr<const Graph> graph;
};

/// Nodes of an ONNX source that have no form of ours. ONNX Runtime runs them, and an ONNX export
/// writes them back. No other reader makes one; see graph/kept_nodes.h.
struct OnnxPart {
    /// A serialized ModelProto that holds nothing but nodes, inputs and outputs.
    std::shared_ptr<const std::string> model;
};

enum class MemoryFormat { Contiguous, ChannelsLast, ChannelsLast3d, Preserve };
struct StridedLayout {};
/// A device argument, meaning whichever device runs the graph; a file's device is discarded.
struct AnyDevice {};

struct Argument {
    std::variant<std::monostate, bool, int64_t, double, std::complex<double>, std::string, DType,
                 MemoryFormat, StridedLayout, AnyDevice, ValueRef, ArgumentList, Subgraph, OnnxPart>
        value;

    static Argument tensor(std::string name) { return {ValueRef{std::move(name)}}; }

    template <typename T>
    const T* as() const
    {
        return std::get_if<T>(&value);
    }

    bool isNone() const { return as<std::monostate>() != nullptr; }
    /// The value of a literal bool, integer or float; nullopt for anything else.
    std::optional<double> number() const;
    /// The graph values that this argument refers to, including those inside lists.
    std::vector<ValueRef> references() const;
    void renameValues(const std::function<std::string(const std::string&)>& rename);
};

struct NamedArgument {
    std::string name; ///< empty for a higher-order operator's positional arguments
    Argument argument;
    bool keyword = false;
};

/// One module on the call stack that emitted a node.
struct ModuleCall {
    std::string key;
    std::string path;
    std::string className;
};

struct Node {
    /// Unique in its graph and kept by rewrites, so that plans can refer to it.
    std::string id;
    /// "aten.conv2d.default", "higher_order.cond", "_operator.mul".
    std::string target;
    /// Arguments left at their defaults are absent.
    std::vector<NamedArgument> inputs;
    std::vector<Argument> outputs;
    /// The module calls that led to this node, outermost first.
    std::vector<ModuleCall> moduleStack;
    /// Whether a higher-order operator returns its one tensor bare rather than in a tuple.
    std::optional<bool> returnsBareTensor;

    /// The target without its overload: "aten.conv2d".
    std::string op() const;
    std::string modulePath() const;

    /// Null if the argument is absent or None.
    const Argument* find(std::string_view name) const;
    void set(const std::string& name, Argument argument);
    /// The graph value passed as argument `name`; empty if that is absent or not a graph value.
    std::string valueOf(std::string_view name) const;
    double number(std::string_view name, double fallback) const;
    std::string text(std::string_view name, const std::string& fallback) const;
    /// These two throw std::invalid_argument if the argument is symbolic.
    int64_t integer(std::string_view name, int64_t fallback) const;
    std::vector<int64_t> integers(std::string_view name, std::vector<int64_t> fallback = {}) const;

    std::vector<ValueRef> reads() const;
    std::vector<ValueRef> results() const;
    /// The first result's name; empty if there is none.
    std::string result() const;
    std::vector<const Graph*> subgraphs() const;
};

/// A number that may depend on the input sizes.
struct Symbolic {
    /// The value itself if fixed, else the value seen at export, if any.
    std::variant<std::monostate, int64_t, double, bool> hint;
    /// In SymPy's notation; empty if the number is fixed.
    std::string expression;

    std::optional<int64_t> fixed() const;
    bool sameAs(const Symbolic& other) const;
};

struct TensorInfo {
    DType dtype = DType::Float32;
    std::vector<Symbolic> sizes;
    std::vector<Symbolic> strides;
    Symbolic offset{int64_t{0}};
    bool requiresGrad = false;

    static TensorInfo of(const Tensor& tensor);
    int64_t rank() const { return static_cast<int64_t>(sizes.size()); }
    /// A size that is not known counts as 1.
    double elementsAtExport() const;
};

struct ScalarInfo {
    ValueKind kind = ValueKind::Int;
    Symbolic value;
};

/// A torch.export graph: nodes in the order they run, each value assigned once.
struct Graph {
    std::vector<Argument> inputs;
    std::vector<Argument> outputs;
    std::vector<Node> nodes;
    std::map<std::string, TensorInfo> tensors;
    std::map<std::string, ScalarInfo> scalars;
    bool returnsBareTensor = false;

    /// Turns `wanted` into a valid identifier that no value in the graph has yet.
    std::string freshName(const std::string& wanted) const;
    /// Rewires node inputs and graph outputs from each key's value to the value that it maps to.
    void replaceReads(const std::map<std::string, std::string>& replacements);
    /// Invalid once the nodes are moved or removed.
    std::map<std::string, const Node*> nodesById() const;
    /// Visits the nodes of subgraphs too.
    void forEachNode(const std::function<void(const Node&)>& visit) const;
};

/// The producer and readers of each value. Invalid once the graph's nodes are moved or removed.
class DataFlow {
public:
    explicit DataFlow(const Graph& graph);

    /// Null for inputs and weights.
    const Node* producer(const std::string& value) const;
    const std::vector<const Node*>& readers(const std::string& value) const;
    bool isOutput(const std::string& value) const { return m_outputs.contains(value); }
    bool isUsed(const std::string& value) const;
    /// Null unless exactly one node reads the value and the graph does not return it.
    const Node* soleReader(const std::string& value) const;
    /// Whether every result of the node after the first is unused.
    bool usesOnlyFirstResult(const Node& node) const;

private:
    std::map<std::string, const Node*> m_producers;
    std::map<std::string, std::vector<const Node*>> m_readers;
    std::set<std::string> m_outputs;
};

/// What a higher-order node passes to `body`, one argument for each of the body's inputs.
std::vector<Argument> operandsFor(const Node& node, const Graph& body);

} // namespace bitpress
