#pragma once

#include "engine/importers/onnx/graph_builder.h"

namespace bitpress::importing {

using Attribute = std::variant<int64_t, float, std::string, Shape>;
using Attributes = std::map<std::string, Attribute>;

/// An ONNX node that is being converted. Whatever is asked of it and not known throws NoForm.
class Call {
public:
    /// An input that the node omits is null. `results` have their inferred types.
    Call(GraphBuilder& builder, const onnx::NodeProto& node, int64_t opset, Refs inputs,
         Refs results)
        : m_builder(builder), m_node(node), m_opset(opset), m_inputs(std::move(inputs)),
          m_results(std::move(results))
    {
    }

    GraphBuilder& builder() { return m_builder; }
    const onnx::NodeProto& node() const { return m_node; }
    int64_t opset() const { return m_opset; }

    const Refs& inputs() const { return m_inputs; }
    /// Null if the node omits it.
    Ref optional(size_t input) const { return input < m_inputs.size() ? m_inputs[input] : nullptr; }
    Ref operator[](size_t input) const;
    /// The elements of a constant, or of a list computed from sizes.
    Numbers numbers(size_t input) const;
    std::vector<double> reals(size_t input) const;
    /// A constant with one element as a literal; `fallback` if the input is omitted.
    Argument literal(size_t input, Argument fallback = {}) const;

    bool has(const char* attribute) const;
    int64_t integer(const char* attribute, int64_t fallback) const;
    double real(const char* attribute, double fallback) const;
    std::string text(const char* attribute, const std::string& fallback) const;
    Shape integers(const char* attribute, Shape fallback = {}) const;
    /// Integers that older opsets give as an attribute, and newer ones as a constant input.
    Shape integers(const char* attribute, size_t input, Shape fallback) const;
    /// Likewise where the input may be computed from sizes. Empty if the node has neither.
    Numbers numbers(const char* attribute, size_t input) const;

    /// Whether the node names that output.
    bool gives(int output) const
    {
        return output < m_node.output_size() && !m_node.output(output).empty();
    }
    const Ref& result(size_t output = 0) const { return m_results.at(output); }
    const Refs& results() const { return m_results; }

    /// Adds an operator of ours with the node's first result, which may get other `sizes`.
    Ref emit(const std::string& target, const Operands& operands, std::optional<Sizes> sizes = {});
    /// Adds one whose result has the type and the sizes of its first operand.
    Ref apply(const std::string& target, const Operands& operands);
    /// Converts another ONNX node, of opset 20, as a step of this one.
    Ref onnx(const std::string& type, const Refs& inputs, const Attributes& attributes = {});
    /// Converts this node as one of another type, with only its first `count` inputs.
    Ref as(const std::string& type, size_t count);
    /// Numbers in the type and the shape of the node's result.
    Ref give(const Numbers& numbers) const;

private:
    GraphBuilder& m_builder;
    const onnx::NodeProto& m_node;
    int64_t m_opset;
    Refs m_inputs;
    Refs m_results;
};

/// The elements of a small integer or boolean tensor of rank 0 or 1, if they are known.
std::optional<Numbers> numbersOf(const Value& value);
Ref integersOf(const Numbers& numbers);
/// A constant of rank 0 in the type of `like`.
Ref scalarLike(const Ref& like, double number);

/// From [batch, tokens, heads × width] to [batch, heads, tokens, width], and back.
Ref splitHeads(Call& c, const Ref& joined, int64_t heads);
Ref joinHeads(Call& c, const Ref& split);
/// Attention of a query, a key and a value with split heads, by the node's "scale".
Ref attend(Call& c, const std::array<Ref, 3>& heads, const Ref& mask, bool isCausal);

/// By operator; those of ONNX Runtime's domain start with "runtime.".
using Converters = std::map<std::string, std::function<Refs(Call&)>>;

/// Converts a node to our operators. Throws a std::logic_error if it has no such form.
Refs convert(Call& call);

// Each family has its own file in converters/.
Converters arithmeticOfSizes();
Converters elementwise();
Converters fusedOperators();
Converters indexing();
Converters layers();
Converters recurrent();
Converters reductions();
Converters reshaping();
Converters windows();

} // namespace bitpress::importing
