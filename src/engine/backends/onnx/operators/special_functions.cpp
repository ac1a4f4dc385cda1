// Trigonometry, logarithms and other functions of real numbers that ONNX has only in part.

#include "engine/backends/onnx/builder.h"

#include <cmath>
#include <limits>
#include <numbers>

namespace bitpress::lowering {
namespace {

std::string real(Builder& b, double value)
{
    return b.scalar(value, b.resultInfo().dtype);
}

std::string withoutFloat64(Builder& b, const char* type, const std::string& value)
{
    b.refuseFloat64();
    return b.add(type, {value});
}

auto trigonometric(const char* type)
{
    return [type](Builder& b) { return withoutFloat64(b, type, asResult(b, "self")); };
}

auto logarithm(double base)
{
    return [base](Builder& b) {
        return b.add("Div", {b.add("Log", {asResult(b, "self")}), real(b, std::log(base))});
    };
}

/// log(1 + x) × x / ((1 + x) − 1) cancels the rounding of 1 + x, which would swallow a small x.
Results logOfOnePlus(Builder& b)
{
    const std::string x = asResult(b, "self");
    const std::string shifted = b.add("Add", {x, real(b, 1)});
    const std::string kept = b.add("Sub", {shifted, real(b, 1)});
    const std::string plain = b.add("Log", {shifted});
    const std::string corrected = b.add("Mul", {plain, b.add("Div", {x, kept})});
    return b.add("Where", {b.add("Equal", {kept, real(b, 0)}), x,
                           b.add("Where", {b.add("Equal", {kept, x}), plain, corrected})});
}

/// Near zero, exp(x) − 1 loses its digits, and 2t / (1 − t) with t = tanh(x / 2) does not.
Results expLessOne(Builder& b)
{
    const std::string x = asResult(b, "self");
    const std::string t = b.add("Tanh", {b.add("Mul", {x, real(b, 0.5)})});
    return b.add("Where", {b.add("Less", {b.add("Abs", {x}), real(b, 0.5)}),
                           b.add("Div", {b.add("Add", {t, t}), b.add("Sub", {real(b, 1), t})}),
                           b.add("Sub", {b.add("Exp", {x}), real(b, 1)})});
}

/// True for −0 too, whose reciprocal is −∞.
std::string hasSignBit(Builder& b, const std::string& value)
{
    return b.add("Or", {b.add("Less", {value, real(b, 0)}),
                        b.add("Less", {b.add("Reciprocal", {value}), real(b, 0)})});
}

Results angleOfPoint(Builder& b)
{
    const std::string y = asResult(b, "self");
    const std::string x = asResult(b, "other");
    // Equal magnitudes include 0 / 0 and ∞ / ∞.
    const std::string slope = b.add(
        "Where", {b.add("Equal", {b.add("Abs", {y}), b.add("Abs", {x})}),
                  b.add("Mul", {b.add("Sign", {y}), b.add("Sign", {x})}), b.add("Div", {y, x})});
    const std::string angle = withoutFloat64(b, "Atan", slope);
    const std::string halfTurn =
        b.add("Where", {hasSignBit(b, y), real(b, -std::numbers::pi), real(b, std::numbers::pi)});
    return b.add("Where", {hasSignBit(b, x), b.add("Add", {angle, halfTurn}), angle});
}

Results logOfSumOfExps(Builder& b)
{
    const std::string one = asResult(b, "self");
    const std::string other = asResult(b, "other");
    // The difference of two equal infinities would be NaN.
    const std::string gap = b.add("Where", {b.add("Equal", {one, other}), real(b, 0),
                                            b.add("Abs", {b.add("Sub", {one, other})})});
    return b.add("Add",
                 {b.add("Max", {one, other}), withoutFloat64(b, "Softplus", b.add("Neg", {gap}))});
}

Results logOfSigmoid(Builder& b)
{
    return b.add("Neg", {withoutFloat64(b, "Softplus", b.add("Neg", {b.tensor("self")}))});
}

Results isFinite(Builder& b)
{
    const std::string size = b.add("Abs", {b.operand("self", DType::Float64)});
    return b.add("Less", {size, b.scalar(HUGE_VAL, DType::Float64)});
}

Results madeFinite(Builder& b)
{
    const DType dtype = b.resultInfo().dtype;
    const std::string x = b.tensor("self");
    if (!isFloating(dtype)) {
        return x;
    }
    if (dtype != DType::Float32 && dtype != DType::Float64) {
        throw NoLowering("16-bit values");
    }
    const double largest = dtype == DType::Float32 ? std::numeric_limits<float>::max()
                                                   : std::numeric_limits<double>::max();
    std::string value =
        b.add("Where", {b.add("IsNaN", {x}), real(b, b.node().number("nan", 0)), x});
    for (const auto& [argument, side] : {std::pair("posinf", 1.0), std::pair("neginf", -1.0)}) {
        value = b.add("Where", {b.add("Equal", {x, real(b, side * HUGE_VAL)}),
                                real(b, b.node().number(argument, side * largest)), value});
    }
    return value;
}

} // namespace

Lowerings specialFunctions()
{
    return {
        {"aten.tan", trigonometric("Tan")},
        {"aten.asin", trigonometric("Asin")},
        {"aten.acos", trigonometric("Acos")},
        {"aten.atan", trigonometric("Atan")},
        {"aten.sinh", trigonometric("Sinh")},
        {"aten.cosh", trigonometric("Cosh")},
        {"aten.asinh", trigonometric("Asinh")},
        {"aten.acosh", trigonometric("Acosh")},
        {"aten.atanh", trigonometric("Atanh")},
        {"aten.atan2", angleOfPoint},
        {"aten.log2", logarithm(2)},
        {"aten.log10", logarithm(10)},
        {"aten.log1p", logOfOnePlus},
        {"aten.expm1", expLessOne},
        {"aten.exp2", [](Builder& b) { return b.add("Pow", {real(b, 2), asResult(b, "self")}); }},
        {"aten.logaddexp", logOfSumOfExps},
        {"aten.log_sigmoid", logOfSigmoid},
        {"aten.isfinite", isFinite},
        {"aten.nan_to_num", madeFinite},
    };
}

} // namespace bitpress::lowering
