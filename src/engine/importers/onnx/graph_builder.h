#pragma once

#include "engine/graph/model.h"
#include "engine/importers/onnx/values.h"

namespace bitpress::importing {

/// An operator's argument: a literal, a value, or a list of either.
struct Operand {
    Operand(std::nullptr_t) {}
    Operand(bool flag) : argument{flag} {}
    Operand(int number) : argument{int64_t{number}} {}
    Operand(int64_t number) : argument{number} {}
    Operand(double number) : argument{number} {}
    Operand(const char* text) : argument{std::string(text)} {}
    Operand(DType dtype) : argument{dtype} {}
    Operand(Argument given) : argument(std::move(given)) {}
    Operand(const Number& number) : argument(number.argument) {}
    Operand(const Shape& numbers);
    Operand(const Numbers& numbers);
    /// A null one is None.
    Operand(const Ref& value) : values{value} {}
    Operand(Refs list) : values(std::move(list)), isList(true) {}

    Argument argument;
    Refs values;
    bool isList = false;
};

using Operands = std::vector<Operand>;

/// Adds nodes and weights to a model, for the module that is set.
class GraphBuilder {
public:
    explicit GraphBuilder(Model& model) : m_model(model) {}

    Model& model() { return m_model; }
    void enter(std::vector<ModuleCall> stack) { m_stack = std::move(stack); }

    /// Declares an input, with its tensor in the type that carries it.
    void addInput(const std::string& name, Value& value);
    /// Gives each of `results` its tensor. `operands` are in the order of the operator's schema.
    void add(const std::string& target, const Operands& operands, const Refs& results);
    Ref add(const std::string& target, const Operands& operands, const Ref& result);
    /// For a node that is no operator of the dispatcher. Returns its results' names.
    std::vector<std::string> addNode(const std::string& target, std::vector<NamedArgument> inputs,
                                     const std::vector<TensorInfo>& results);

    /// These make the tensor if need be. A stored one is named after `role` unless it has a name.
    std::string tensorOf(Value& value, const std::string& role = "constant");
    std::string exactTensorOf(Value& value);
    /// The value's tensor, in `dtype`.
    static TensorInfo infoOf(const Value& value, DType dtype);

    /// A new free size.
    Size freeSize(int64_t hint, bool dependsOnData);
    /// The length of an axis, read from the first tensor that was seen to have it.
    Number lengthOf(const Ref& value, int64_t axis);
    /// `operation` is "add", "sub", "mul", "floordiv" or "mod".
    Number compute(const std::string& operation, const Number& left, const Number& right);
    bool isNonNegative(const Size& size) const;

    /// Builds a subgraph, whose nodes read no scalar from outside it.
    std::vector<Node> collect(const std::function<void()>& build);

private:
    Argument argumentOf(const Operand& operand, const std::string& role);
    Argument addScalar(const std::string& target, std::vector<NamedArgument> inputs,
                       const Size& size);
    std::string addWeight(const Value& value, const Tensor& tensor, const std::string& role);
    std::string converted(const std::string& tensor, DType dtype);
    std::string newName(const std::string& target);

    Model& m_model;
    std::vector<ModuleCall> m_stack;
    /// The graph's scalar for each length, by expression.
    std::map<std::string, Argument> m_lengths;
    std::map<Tensor::Identity, std::string> m_weights;
    /// Keeps those identities from being used again.
    std::vector<Tensor> m_held;
    int64_t m_count = 0;
    int64_t m_freeSizes = 0;
};

} // namespace bitpress::importing
