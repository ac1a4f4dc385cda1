// Operators that make tensors from numbers.

#include "engine/backends/onnx/builder.h"

namespace bitpress::lowering {
namespace {

/// Takes the shape from `size`, or else from the tensor that the result is to be like.
auto filledWith(std::optional<double> value)
{
    return [value](Builder& b) {
        const DType dtype = b.resultInfo().dtype;
        const std::string shape =
            b.node().find("size") != nullptr ? b.sizes("size") : b.add("Shape", {b.tensor("self")});
        return b.add("Expand",
                     {value ? b.scalar(*value, dtype) : b.operand("fill_value", dtype), shape});
    };
}

Results range(Builder& b)
{
    const DType result = b.resultInfo().dtype;
    const DType dtype = isFloating(result) ? DType::Float64 : DType::Int64;
    const auto argumentOr = [&](const char* argument, double fallback) {
        return b.node().find(argument) != nullptr ? b.operand(argument, dtype)
                                                  : b.scalar(fallback, dtype);
    };
    return b.cast(
        b.add("Range", {argumentOr("start", 0), b.operand("end", dtype), argumentOr("step", 1)}),
        dtype, result);
}

/// The argument's values in the shape of "self".
auto overwrittenWith(const char* argument)
{
    return [argument](Builder& b) { return b.expandLike(asResult(b, argument), b.tensor("self")); };
}

Results evenlySpaced(Builder& b)
{
    if (!isFloating(b.resultInfo().dtype)) {
        throw NoLowering("an integer result");
    }
    const DType wide = DType::Float64;
    const std::string one = b.scalar(1, wide);
    const std::string start = b.operand("start", wide);
    const std::string gaps = b.add("Max", {b.add("Sub", {b.operand("steps", wide), one}), one});
    const std::string step = b.add("Div", {b.add("Sub", {b.operand("end", wide), start}), gaps});
    const std::string counts =
        b.cast(b.range(b.operand("steps", DType::Int64)), DType::Int64, wide);
    return b.cast(b.add("Add", {start, b.add("Mul", {counts, step})}), wide, b.resultInfo().dtype);
}

} // namespace

Lowerings factories()
{
    Lowerings all{
        {"aten.arange", range},
        {"aten.linspace", evenlySpaced},
        {"aten.fill", overwrittenWith("value")},
        {"aten.empty_permuted", filledWith(0)},
        {"aten.zero", filledWith(0)},
        {"aten.copy", overwrittenWith("src")},
        {"aten.scalar_tensor", [](Builder& b) { return asResult(b, "s"); }},
    };
    const std::map<std::string, std::optional<double>> values{
        {"empty", 0}, {"zeros", 0}, {"ones", 1}, {"full", std::nullopt}};
    for (const auto& [name, value] : values) {
        all["aten." + name] = all["aten." + name + "_like"] = all["aten.new_" + name] =
            filledWith(value);
    }
    return all;
}

} // namespace bitpress::lowering
