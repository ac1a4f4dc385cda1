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

} // namespace

Lowerings factories()
{
    Lowerings all{
        {"aten.arange", range},
        {"aten.scalar_tensor", [](Builder& b) { return b.operand("s", b.resultInfo().dtype); }},
    };
    const std::map<std::string, std::optional<double>> values{
        {"zeros", 0}, {"ones", 1}, {"full", std::nullopt}};
    for (const auto& [name, value] : values) {
        all["aten." + name] = all["aten." + name + "_like"] = all["aten.new_" + name] =
            filledWith(value);
    }
    return all;
}

} // namespace bitpress::lowering
