// Sizes, and Python's arithmetic on them.

#include "engine/backends/onnx/builder.h"

namespace bitpress::lowering {
namespace {

DType resultType(Builder& b)
{
    return b.node().results().at(0).kind == ValueKind::Float ? DType::Float64 : DType::Int64;
}

std::vector<std::string> operandsAs(Builder& b, DType dtype)
{
    std::vector<std::string> names;
    for (const NamedArgument& input : b.node().inputs) {
        names.push_back(b.operand(input.argument, dtype));
    }
    return names;
}

auto arithmetic(const char* type)
{
    return [type](Builder& b) { return b.add(type, operandsAs(b, resultType(b))); };
}

/// Sizes are far below 2^53, so doubles compare them exactly.
auto compareNumbers(const char* type)
{
    return [type](Builder& b) { return b.add(type, operandsAs(b, DType::Float64)); };
}

auto logic(const char* type)
{
    return [type](Builder& b) {
        if (b.node().results().at(0).kind != ValueKind::Bool) {
            throw NoLowering("integer operands");
        }
        return b.add(type, operandsAs(b, DType::Bool));
    };
}

Results floorDivideNumbers(Builder& b)
{
    const std::string quotient = b.add("Div", operandsAs(b, DType::Float64));
    return b.cast(b.add("Floor", {quotient}), DType::Float64, resultType(b));
}

Results chooseNumber(Builder& b)
{
    const ValueKind kind = b.node().results().at(0).kind;
    std::vector<std::string> operands = operandsAs(b, resultType(b));
    operands.at(0) = b.operand(b.node().inputs[0].argument, DType::Bool);
    return b.cast(b.add("Where", operands), resultType(b),
                  kind == ValueKind::Bool ? DType::Bool : resultType(b));
}

Results convertNumber(Builder& b)
{
    return operandsAs(b, resultType(b));
}

Results sizeAlongAxis(Builder& b)
{
    return b.add("Gather", {b.add("Shape", {b.tensor("self")}), b.operand("dim", DType::Int64)});
}

Results onlyNumber(Builder& b)
{
    const bool isFlag = b.node().results().at(0).kind == ValueKind::Bool;
    return b.add("Reshape",
                 {b.operand("self", isFlag ? DType::Bool : resultType(b)), b.integers({})});
}

} // namespace

Lowerings scalarArithmetic()
{
    return {
        {"aten.sym_size.int", sizeAlongAxis},
        {"aten.sym_numel", [](Builder& b) { return b.add("Size", {b.tensor("self")}); }},
        {"aten.item", onlyNumber},
        {"aten._local_scalar_dense", onlyNumber},
        {"_operator.add", arithmetic("Add")},
        {"_operator.sub", arithmetic("Sub")},
        {"_operator.mul", arithmetic("Mul")},
        {"_operator.truediv", arithmetic("Div")},
        {"_operator.mod", arithmetic("Mod")},
        {"_operator.pow", arithmetic("Pow")},
        {"_operator.neg", arithmetic("Neg")},
        {"_operator.floordiv", floorDivideNumbers},
        {"torch.sym_max", arithmetic("Max")},
        {"torch.sym_min", arithmetic("Min")},
        {"torch.sym_float", convertNumber},
        {"torch.sym_int", convertNumber},
        {"math.trunc", convertNumber},
        {"torch.sym_sqrt", arithmetic("Sqrt")},
        {"torch._sym_sqrt", arithmetic("Sqrt")},
        {"_operator.eq", compareNumbers("Equal")},
        {"_operator.ne", [](Builder& b) { return b.add("Not", {compareNumbers("Equal")(b)}); }},
        {"_operator.lt", compareNumbers("Less")},
        {"_operator.le", compareNumbers("LessOrEqual")},
        {"_operator.gt", compareNumbers("Greater")},
        {"_operator.ge", compareNumbers("GreaterOrEqual")},
        {"_operator.and_", logic("And")},
        {"_operator.or_", logic("Or")},
        {"torch.sym_ite", chooseNumber},
        {"torch.sym_not", logic("Not")},
    };
}

} // namespace bitpress::lowering
