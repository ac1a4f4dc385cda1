#pragma once

#include "engine/backends/onnx/onnx_graph.h"
#include "engine/graph/trail.h"

#include <deque>
#include <functional>
#include <limits>
#include <set>
#include <stdexcept>

namespace bitpress::lowering {

/// This use of an operator has no ONNX form. The text names the feature: "a divisor override".
struct NoLowering : std::invalid_argument {
    using std::invalid_argument::invalid_argument;
};

/// The model needs a newer opset than the one being tried, and the recipe leaves the choice open.
struct NewerOpset : std::exception {
    explicit NewerOpset(int64_t needed) : opset(needed) {}
    int64_t opset;
};

/// As the end of a slice.
constexpr int64_t toTheEnd = std::numeric_limits<int64_t>::max();

/// Adds ONNX operations for one node at a time. Functions that take an `argument` look at the
/// current node; every `std::string` that they return names an ONNX value.
/// Symbolic numbers become tensors of rank 0.
class Builder {
public:
    using NodeLowering = std::function<void(const Node&)>;
    using Names = std::vector<std::string>;

    /// `lowerNode` is called for the nodes of every graph that `inlined` is given.
    Builder(const Model& model, const OnnxSettings& settings, int64_t opset,
            NodeLowering lowerNode);

    void enter(const Node& node) { m_node = &node; }
    const Node& node() const { return *m_node; }
    const Model& model() const { return m_model; }
    /// The graph that the current node is in: the model's own, or one being inlined.
    const Graph& source() const { return m_scopes.back().graph; }
    const DataFlow& flow() const { return m_scopes.back().flow; }
    int64_t opset() const { return m_graph.opset; }
    const OnnxSettings& settings() const { return m_settings; }
    OnnxGraph& graph() { return m_graph; }

    /// Throws NoLowering if the recipe asks for an older opset, and else NewerOpset if need be.
    void requireOpset(int64_t oldest) const;
    /// Throws NoLowering for a float64 result, for operators that ONNX Runtime has no such kernel
    /// of.
    void refuseFloat64() const;

    /// Records the ONNX value that stands for a graph value.
    void bind(const std::string& value, const std::string& name);
    bool isBound(const std::string& value) const { return m_scopes.back().names.contains(value); }
    std::string reserveName(const std::string& wanted);
    std::string nameOf(const std::string& value);
    /// A tensor or a number in its own type.
    std::string valueOf(const Argument& argument);

    /// Lowers another graph in place, with an ONNX value for each input, and gives its outputs.
    Names inlined(const Graph& graph, const Names& inputs, const Weights& weights = {});
    /// Collects the operations that `build` adds. It gets the inputs' names, and gives the
    /// outputs'.
    std::shared_ptr<OnnxGraph::Body> body(std::vector<OnnxGraph::Port> inputs,
                                          std::vector<OnnxGraph::Port> outputs,
                                          const std::function<Names(const Names&)>& build);
    /// Makes the current graph's results depend on `zero`, an int64 that an assertion computes.
    void addCheck(const std::string& zero) { m_scopes.back().checks.push_back(zero); }
    /// Adds the zeros of the pending checks to values, so that no runtime drops the checks as
    /// unused. An addition keeps the shape known, which fusions depend on.
    Names afterChecks(const std::vector<Argument>& values);

    /// The node that produces an argument, if that node's target is `target`; else null.
    const Node* producerOf(std::string_view argument, std::string_view target) const;
    Trail trail(std::string_view argument) const
    {
        return {source(), flow(), m_node->valueOf(argument)};
    }
    const TensorInfo& info(std::string_view argument) const;
    const TensorInfo& resultInfo(size_t index = 0) const;
    /// Reads an axis argument, and resolves a negative one against the rank of the tensor `of`.
    int64_t axis(std::string_view argument, int64_t fallback, std::string_view of = "self") const;

    /// Empty if the argument is absent, which is also how ONNX skips an optional input.
    std::string tensor(std::string_view argument);
    /// A tensor, a symbolic number or a literal, converted to `dtype`; empty if absent.
    std::string operand(std::string_view argument, DType dtype);
    std::string operand(const Argument& argument, DType dtype);
    /// The items of a list of tensors.
    std::vector<std::string> operands(std::string_view argument, DType dtype);
    /// One number or a list, literal or symbolic, as an int64 vector.
    std::string sizes(std::string_view argument);
    std::string sizes(const Argument& argument);

    std::string constant(const Tensor& tensor, const std::string& name = {});
    std::string integers(const std::vector<int64_t>& values);
    std::string scalar(double value, DType dtype);
    /// An int64 of rank 0.
    std::string integer(int64_t value);

    std::string add(const std::string& type, std::vector<std::string> inputs,
                    OnnxGraph::Attributes attributes = {});
    std::vector<std::string> addWithOutputs(size_t count, const std::string& type,
                                            std::vector<std::string> inputs,
                                            OnnxGraph::Attributes attributes = {});
    /// Records the last operation as the current layer's convolution or matrix product.
    void markLayerOperation();
    /// Puts the last operation in ONNX Runtime's own domain, com.microsoft.
    void markRuntimeOperator() { m_graph.operations.back().ofRuntime = true; }

    std::string cast(const std::string& name, DType from, DType to);
    /// Part of a value's shape, as a vector; `end` is exclusive.
    std::string shapeOf(const std::string& name, int64_t start, int64_t end);
    /// The length of one axis, with rank 0.
    std::string lengthOf(const std::string& name, int64_t along);
    /// 0, 1, … up to `count`, which has rank 0.
    std::string range(const std::string& count);
    /// The bounds and the step are vectors of one number.
    std::string slice(const std::string& name, int64_t along, const std::string& start,
                      const std::string& end, const std::string& step = {});
    std::string expandLike(const std::string& name, const std::string& other);
    std::string flatten(const std::string& name);
    std::string concat(std::vector<std::string> parts, int64_t along = 0);
    std::string unsqueeze(const std::string& name, const std::vector<int64_t>& axes);
    std::string transpose(const std::string& name, int64_t rank, int64_t first, int64_t second);
    /// Like `torch.movedim`: the other axes keep their order.
    std::string moveAxes(const std::string& name, int64_t rank, const std::vector<int64_t>& from,
                         const std::vector<int64_t>& to);

private:
    struct Scope {
        const Graph& graph;
        DataFlow flow;
        std::map<std::string, std::string> names;
        Names checks;
    };

    const Argument& required(std::string_view argument) const;
    /// Rewrites an operation from its form in opset 17 to that of the opset in use.
    void upgrade(OnnxGraph::Operation& operation);

    const Model& m_model;
    OnnxSettings m_settings;
    NodeLowering m_lowerNode;
    std::deque<Scope> m_scopes;
    const Node* m_node = nullptr;
    OnnxGraph m_graph;
    std::map<std::string, int> m_nameUses;
    std::map<Tensor::Identity, std::string> m_weights;
    std::map<std::tuple<DType, Shape, std::string>, std::string> m_smallConstants;
};

/// The ONNX values for a node's results, in order. Unused results at the end may be left out.
struct Results : std::vector<std::string> {
    Results(std::string single) : vector{std::move(single)} {}
    Results(std::vector<std::string> several) : vector(std::move(several)) {}
};

/// By operator, with or without its overload: "aten.max.dim", "aten.relu".
using Lowerings = std::map<std::string, std::function<Results(Builder&)>>;

// Each family of lowerings has its own file in operators/.
Lowerings activations();
Lowerings attention();
Lowerings controlFlow();
Lowerings convolutions();
Lowerings detection();
Lowerings distances();
Lowerings elementwise();
Lowerings embeddingBags();
Lowerings factories();
Lowerings indexing();
Lowerings normalizations();
Lowerings ordering();
Lowerings padding();
Lowerings pooling();
Lowerings products();
Lowerings quantization();
Lowerings quantizedProducts();
Lowerings recurrent();
Lowerings reductions();
Lowerings reshaping();
Lowerings resizing();
Lowerings sampling();
Lowerings scalarArithmetic();
Lowerings scattering();
Lowerings specialFunctions();
Lowerings spectra();

std::vector<int64_t> consecutive(int64_t first, int64_t count);
/// An operand in the type of the node's result, since ONNX promotes no types.
std::string asResult(Builder& b, std::string_view argument);
/// Slices `value` by the current node's "start", "end" and "step".
std::string sliceByArguments(Builder& b, const std::string& value, int64_t axis);
/// value[indices], by the current node's "indices". `value` has the shape of "self".
std::string indexedByArguments(Builder& b, const std::string& value);
/// The diagonal by the current node's "offset", "dim1" and "dim2". `whole` has the shape of "self".
std::string diagonalByArguments(Builder& b, const std::string& whole);
/// ScatterElements; `reduction` is one of its own, or empty to overwrite.
std::string scattered(Builder& b, const std::string& into, int64_t axis, const std::string& places,
                      const std::string& values, const std::string& reduction = {});
/// The p-norm of `value` along `axes`, in the type of the node's result.
std::string normAlong(Builder& b, const std::string& value, double order,
                      const std::vector<int64_t>& axes, int64_t keepsAxes);
/// The current layer's bias, as int32 if the layer is quantized; empty if it has none.
std::string layerBias(Builder& b);
/// The current linear layer's product without its bias, if its weight is packed; else empty.
std::string quantizedProduct(Builder& b);
/// The current linear layer's weight as [inputs, outputs].
std::string transposedWeight(Builder& b);
/// The current attention node as one kernel, if it extends a step's cache; else empty.
std::string cachedAttention(Builder& b, double scale);
/// That kernel's result, if the current reshape joins its heads again; else empty.
std::string joinedAttention(Builder& b);
/// One kernel for a step's residual sum and RMS norm, if the current product ends them; else empty.
std::string skipNorm(Builder& b);
/// Writes the nodes of graph/kept_nodes.h back, under their own names, in the opset in use.
Results keptNodes(Builder& b);
/// Keeps those names free. Returns the opset of the model's source, or 0 if it has no such nodes.
int64_t reserveKeptNames(const Model& model,
                         const std::function<void(const std::string&)>& reserve);
/// The 1, 2 or 3 in the current operator's name.
size_t spatialAxes(const Builder& b);
/// One value for each spatial axis, from a list that may give one for all.
std::vector<int64_t> perAxis(const Node& node, std::string_view argument, size_t axes,
                             std::vector<int64_t> fallback);

} // namespace bitpress::lowering
