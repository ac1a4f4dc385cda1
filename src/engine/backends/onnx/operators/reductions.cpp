// Sums, means, extremes and norms along axes.

#include "engine/backends/onnx/builder.h"

#include <algorithm>
#include <cmath>

namespace bitpress::lowering {
namespace {

/// The sorted axes to reduce: those that the node names, or else all.
std::vector<int64_t> axesOf(Builder& b)
{
    const int64_t rank = b.info("self").rank();
    const std::vector<int64_t> all = consecutive(0, rank);
    std::vector<int64_t> axes = b.node().integers("dim", all);
    for (int64_t& axis : axes) {
        axis += axis < 0 ? rank : 0;
    }
    std::ranges::sort(axes);
    return axes;
}

int64_t keepsAxes(Builder& b)
{
    return b.node().integer("keepdim", 0);
}

std::string reduce(Builder& b, const std::string& type, const std::string& value, int64_t keep)
{
    return b.add(type, {value}, {{"axes", axesOf(b)}, {"keepdims", keep}});
}

/// ONNX Runtime's ReduceMax and ReduceMin get int64 values beyond 32 bits wrong.
std::string wideExtreme(Builder& b, const std::string& finder)
{
    std::string value = b.tensor("self");
    const std::vector<int64_t> axes = axesOf(b);
    for (const int64_t axis : axes) {
        const std::string places = b.add(finder, {value}, {{"axis", axis}});
        value = b.add("GatherElements", {value, places}, {{"axis", axis}});
    }
    return keepsAxes(b) != 0 || axes.empty() ? value : b.add("Squeeze", {value, b.integers(axes)});
}

auto reduction(const char* type)
{
    return [type](Builder& b) {
        const std::string_view name = type;
        if (b.resultInfo().dtype == DType::Int64 && (name == "ReduceMax" || name == "ReduceMin")) {
            return wideExtreme(b, name == "ReduceMax" ? "ArgMax" : "ArgMin");
        }
        return reduce(b, type, asResult(b, "self"), keepsAxes(b));
    };
}

Results mean(Builder& b)
{
    const TensorInfo& input = b.info("self");
    if (input.rank() != 4 || axesOf(b) != std::vector<int64_t>{2, 3} ||
        input.dtype != b.resultInfo().dtype) {
        return reduction("ReduceMean")(b);
    }
    // Unlike ReduceMean, GlobalAveragePool has an integer kernel.
    const std::string pooled = b.add("GlobalAveragePool", {b.tensor("self")});
    return keepsAxes(b) != 0 ? pooled : b.add("Flatten", {pooled});
}

std::string position(Builder& b, const char* type)
{
    if (b.node().find("dim") == nullptr) {
        const std::string flat = b.flatten(b.tensor("self"));
        return b.add("Reshape", {b.add(type, {flat}), b.integers(Shape(b.resultInfo().rank(), 1))});
    }
    return b.add(type, {b.tensor("self")},
                 {{"axis", b.axis("dim", 0)}, {"keepdims", keepsAxes(b)}});
}

auto extremeAndPosition(const char* extreme, const char* where)
{
    return [=](Builder& b) { return std::vector{reduction(extreme)(b), position(b, where)}; };
}

auto logical(const char* type)
{
    return [type](Builder& b) {
        if (b.node().target.ends_with(".dims") && b.node().find("dim") != nullptr &&
            b.node().integers("dim").empty()) { // here alone, an empty list means no axis
            return b.cast(b.operand("self", DType::Bool), DType::Bool, b.resultInfo().dtype);
        }
        const std::string flags = b.cast(b.operand("self", DType::Bool), DType::Bool, DType::Int32);
        // Over no values, the extreme is the type's own.
        const std::string found =
            b.add("Greater", {reduce(b, type, flags, keepsAxes(b)), b.scalar(0, DType::Int32)});
        return b.cast(found, DType::Bool, b.resultInfo().dtype);
    };
}

std::string variance(Builder& b)
{
    const DType dtype = b.resultInfo().dtype;
    const std::string x = b.tensor("self");
    const std::string centred = b.add("Sub", {x, reduce(b, "ReduceMean", x, 1)});
    const std::string lengths = b.add("Gather", {b.add("Shape", {x}), b.integers(axesOf(b))});
    const std::string count = b.add("ReduceProd", {lengths}, {{"keepdims", int64_t{0}}});
    const double correction = b.node().number("correction", b.node().number("unbiased", 1));
    const std::string degrees =
        b.add("Sub", {b.cast(count, DType::Int64, dtype), b.scalar(correction, dtype)});
    return b.add("Div", {reduce(b, "ReduceSumSquare", centred, keepsAxes(b)),
                         b.add("Max", {degrees, b.scalar(0, dtype)})});
}

Results vectorNorm(Builder& b)
{
    const double order = b.node().number("ord", b.node().number("p", 2));
    return normAlong(b, asResult(b, "self"), order, axesOf(b), keepsAxes(b));
}

Results cumulativeSum(Builder& b)
{
    return b.add("CumSum", {asResult(b, "self"), b.operand("dim", DType::Int64)});
}

std::string deviation(Builder& b)
{
    return b.add("Sqrt", {variance(b)});
}

auto withMean(std::string (*spread)(Builder&))
{
    return [spread](Builder& b) { return std::vector{spread(b), reduction("ReduceMean")(b)}; };
}

/// A sum of logarithms, in float64 so that a long product loses no digits.
Results cumulativeProduct(Builder& b)
{
    if (!isFloating(b.resultInfo().dtype)) {
        throw NoLowering("integers");
    }
    const DType wide = DType::Float64;
    const std::string x = b.operand("self", wide);
    const auto summed = [&](const std::string& terms) {
        return b.add("CumSum", {terms, b.operand("dim", DType::Int64)});
    };
    const std::string isNegative = b.add("Less", {x, b.scalar(0, wide)});
    const std::string isOdd =
        b.add("Mod", {summed(b.cast(isNegative, DType::Bool, DType::Int64)), b.integer(2)});
    const std::string size = b.add("Exp", {summed(b.add("Log", {b.add("Abs", {x})}))});
    const std::string product =
        b.add("Where", {b.cast(isOdd, DType::Int64, DType::Bool), b.add("Neg", {size}), size});
    return b.cast(product, wide, b.resultInfo().dtype);
}

} // namespace

std::string normAlong(Builder& b, const std::string& value, double order,
                      const std::vector<int64_t>& axes, int64_t keepsAxes)
{
    const auto reduced = [&](const char* type, const std::string& terms) {
        return b.add(type, {terms}, {{"axes", axes}, {"keepdims", keepsAxes}});
    };
    if (order == 1 || order == 2) {
        return reduced(order == 1 ? "ReduceL1" : "ReduceL2", value);
    }
    const DType dtype = b.resultInfo().dtype;
    const std::string sizes = b.add("Abs", {value});
    if (std::isinf(order)) {
        return reduced(order > 0 ? "ReduceMax" : "ReduceMin", sizes);
    }
    if (order == 0) {
        return reduced("ReduceSum", b.add("Sign", {sizes}));
    }
    const std::string powers = b.add("Pow", {sizes, b.scalar(order, dtype)});
    return b.add("Pow", {reduced("ReduceSum", powers), b.scalar(1 / order, dtype)});
}

Lowerings reductions()
{
    return {
        {"aten.sum", reduction("ReduceSum")},
        {"aten.prod", reduction("ReduceProd")},
        {"aten.mean", mean},
        {"aten.amax", reduction("ReduceMax")},
        {"aten.amin", reduction("ReduceMin")},
        {"aten.max.default", reduction("ReduceMax")},
        {"aten.min.default", reduction("ReduceMin")},
        {"aten.max.dim", extremeAndPosition("ReduceMax", "ArgMax")},
        {"aten.min.dim", extremeAndPosition("ReduceMin", "ArgMin")},
        {"aten.argmax", [](Builder& b) { return position(b, "ArgMax"); }},
        {"aten.argmin", [](Builder& b) { return position(b, "ArgMin"); }},
        {"aten.logsumexp", reduction("ReduceLogSumExp")},
        {"aten.any", logical("ReduceMax")},
        {"aten.all", logical("ReduceMin")},
        {"aten.var", variance},
        {"aten.std", deviation},
        {"aten.var_mean", withMean(variance)},
        {"aten.std_mean", withMean(deviation)},
        {"aten.cumprod", cumulativeProduct},
        {"aten.linalg_vector_norm", vectorNorm},
        {"aten.norm", vectorNorm},
        {"aten.cumsum", cumulativeSum},
    };
}

} // namespace bitpress::lowering
