// Arithmetic, comparisons, logic and conversions. ONNX promotes no types, so operands are cast.

#include "engine/backends/onnx/builder.h"

#include <algorithm>
#include <cmath>

namespace bitpress::lowering {
namespace {

auto unary(const char* type)
{
    return [type](Builder& b) { return b.add(type, {asResult(b, "self")}); };
}

/// Floor, Ceil or Round. ONNX defines them only for floats, so integers pass through.
auto toWhole(const char* type)
{
    return [type](Builder& b) {
        return isFloating(b.resultInfo().dtype) ? unary(type)(b) : b.tensor("self");
    };
}

/// IsNaN or IsInf. ONNX defines them only for floats, so the operand is cast.
auto test(const char* type)
{
    return [type](Builder& b) {
        const bool isDouble = b.info("self").dtype == DType::Float64;
        return b.add(type, {b.operand("self", isDouble ? DType::Float64 : DType::Float32)});
    };
}

auto binary(const char* type, const char* second = "other")
{
    return [=](Builder& b) { return b.add(type, {asResult(b, "self"), asResult(b, second)}); };
}

/// left ± alpha × right
auto sum(const char* type, const char* left, const char* right)
{
    return [=](Builder& b) {
        std::string term = asResult(b, right);
        if (b.node().find("alpha") != nullptr && b.node().find("alpha")->number() != 1) {
            term = b.add("Mul", {term, asResult(b, "alpha")});
        }
        const bool logical = b.resultInfo().dtype == DType::Bool;
        return b.add(logical ? "Or" : type, {asResult(b, left), term});
    };
}

Results multiply(Builder& b)
{
    if (std::string fused = skipNorm(b); !fused.empty()) {
        return fused;
    }
    // ONNX Runtime fuses an RMS norm into one kernel only if it is written with a division.
    if (const Node* root = b.producerOf("other", "aten.rsqrt.default")) {
        const std::string square = b.operand(*root->find("self"), b.resultInfo().dtype);
        return b.add("Div", {asResult(b, "self"), b.add("Sqrt", {square})});
    }
    return binary(b.resultInfo().dtype == DType::Bool ? "And" : "Mul")(b);
}

/// Python's remainder, with the divisor's sign. For floats ONNX has only fmod, with the dividend's.
std::string remainder(Builder& b)
{
    const DType dtype = b.resultInfo().dtype;
    if (!isFloating(dtype)) {
        return binary("Mod")(b);
    }
    const std::string divisor = asResult(b, "other");
    const std::string rest = b.add("Mod", {asResult(b, "self"), divisor}, {{"fmod", int64_t{1}}});
    const std::string hasOtherSign =
        b.add("Less", {b.add("Mul", {rest, b.add("Sign", {divisor})}), b.scalar(0, dtype)});
    return b.add("Where", {hasOtherSign, b.add("Add", {rest, divisor}), rest});
}

/// ONNX shifts only unsigned integers.
Results shiftRight(Builder& b)
{
    if (b.resultInfo().dtype != DType::UInt8) {
        throw NoLowering("signed integers");
    }
    return b.add("BitShift", {asResult(b, "self"), asResult(b, "other")},
                 {{"direction", std::string("RIGHT")}});
}

/// Uses the remainder, not floor(a / b): 1.0 / 0.1 rounds up to 10, but 1.0 // 0.1 is 9.
std::string floorDivide(Builder& b)
{
    const DType dtype = b.resultInfo().dtype;
    const std::string divisor = asResult(b, "other");
    std::string whole = b.add("Div", {b.add("Sub", {asResult(b, "self"), remainder(b)}), divisor});
    if (!isFloating(dtype)) {
        return whole;
    }
    return b.add("Where", {b.add("Equal", {divisor, b.scalar(0, dtype)}), binary("Div")(b),
                           b.add("Round", {whole})});
}

std::string truncated(Builder& b, const std::string& value)
{
    const DType dtype = b.resultInfo().dtype;
    return !isFloating(dtype) ? value
                              : b.add("Where", {b.add("Less", {value, b.scalar(0, dtype)}),
                                                b.add("Ceil", {value}), b.add("Floor", {value})});
}

Results divide(Builder& b)
{
    const std::string rounding = b.node().text("rounding_mode", "");
    if (rounding == "floor") {
        return floorDivide(b);
    }
    return rounding.empty() ? binary("Div")(b) : truncated(b, binary("Div")(b));
}

/// C's remainder, with the dividend's sign. ONNX Runtime's fmod rounds large integers.
Results truncatedRemainder(Builder& b)
{
    const std::string dividend = asResult(b, "self");
    const std::string divisor = asResult(b, "other");
    if (isFloating(b.resultInfo().dtype)) {
        return b.add("Mod", {dividend, divisor}, {{"fmod", int64_t{1}}});
    }
    return b.add("Sub", {dividend, b.add("Mul", {b.add("Div", {dividend, divisor}), divisor})});
}

/// PyTorch's type promotion: a tensor with axes outranks a 0-d tensor, which outranks a number.
DType comparisonType(Builder& b)
{
    std::pair<int, DType> decisive{0, DType::Int64};
    for (const char* name : {"self", "other"}) {
        const Argument& argument = *b.node().find(name);
        const auto* value = argument.as<ValueRef>();
        if (value != nullptr && value->kind == ValueKind::Tensor) {
            if (const TensorInfo& info = b.info(name); isFloating(info.dtype)) {
                decisive = std::max(decisive, {info.rank() > 0 ? 3 : 2, info.dtype});
            }
        } else if (argument.as<double>() != nullptr ||
                   (value != nullptr && value->kind == ValueKind::Float)) {
            decisive = std::max(decisive, {1, DType::Float32});
        }
    }
    return decisive.second;
}

auto comparison(const char* type)
{
    return [type](Builder& b) {
        const DType dtype = comparisonType(b);
        return b.add(type, {b.operand("self", dtype), b.operand("other", dtype)});
    };
}

/// `type` is And, Or, Xor or Not.
auto bitwise(const std::string& type)
{
    return [type](Builder& b) {
        const bool isLogical = b.resultInfo().dtype == DType::Bool;
        b.requireOpset(isLogical ? 0 : 18);
        return b.add(isLogical ? type : "Bitwise" + type,
                     {asResult(b, "self"), asResult(b, "other")});
    };
}

Results roundToDecimals(Builder& b)
{
    const double decimals = b.node().number("decimals", 0);
    const std::string power = b.scalar(std::pow(10, std::abs(decimals)), b.resultInfo().dtype);
    const std::string scaled = b.add(decimals < 0 ? "Div" : "Mul", {b.tensor("self"), power});
    return b.add(decimals < 0 ? "Mul" : "Div", {b.add("Round", {scaled}), power});
}

/// ONNX Runtime's Max, Min, Clip and Sign get int64 values beyond 32 bits wrong.
std::string extreme(Builder& b, const std::string& type, const std::string& one,
                    const std::string& other)
{
    if (b.resultInfo().dtype != DType::Int64) {
        return b.add(type, {one, other});
    }
    return b.add("Where", {b.add(type == "Max" ? "Greater" : "Less", {one, other}), one, other});
}

auto extremeOfTwo(const char* type)
{
    return
        [type](Builder& b) { return extreme(b, type, asResult(b, "self"), asResult(b, "other")); };
}

/// A NaN yields to the other operand.
auto extremeOfNumbers(const char* type)
{
    return [type](Builder& b) {
        const std::string one = asResult(b, "self");
        const std::string other = asResult(b, "other");
        const auto orElse = [&](const std::string& value, const std::string& fallback) {
            return b.add("Where", {b.add("Equal", {value, value}), value, fallback});
        };
        return extreme(b, type, orElse(one, other), orElse(other, one));
    };
}

/// The reciprocal shows the sign of a zero.
std::string hasSignBit(Builder& b, const char* argument)
{
    const std::string x = b.operand(argument, DType::Float64);
    return b.add("Less",
                 {b.add("Add", {x, b.add("Reciprocal", {x})}), b.scalar(0, DType::Float64)});
}

Results copySign(Builder& b)
{
    const std::string size = unary("Abs")(b);
    const std::string flips = b.cast(hasSignBit(b, "other"), DType::Bool, b.resultInfo().dtype);
    const std::string one = b.scalar(1, b.resultInfo().dtype);
    return b.add("Mul", {size, b.add("Sub", {one, b.add("Add", {flips, flips})})});
}

/// In float64, where the squares cannot overflow.
Results hypotenuse(Builder& b)
{
    const auto square = [&](const char* argument) {
        const std::string x = b.operand(argument, DType::Float64);
        return b.add("Mul", {x, x});
    };
    return b.cast(b.add("Sqrt", {b.add("Add", {square("self"), square("other")})}), DType::Float64,
                  b.resultInfo().dtype);
}

Results sign(Builder& b)
{
    if (b.resultInfo().dtype != DType::Int64) {
        return unary("Sign")(b);
    }
    return extreme(b, "Min", extreme(b, "Max", b.tensor("self"), b.integer(-1)), b.integer(1));
}

Results clamp(Builder& b)
{
    const auto isPerElement = [&](const char* name) {
        return !b.node().valueOf(name).empty() && b.node().target.ends_with(".Tensor");
    };
    std::string value = asResult(b, "self");
    if (!isPerElement("min") && !isPerElement("max") && b.resultInfo().dtype != DType::Int64) {
        // Clip's default bounds are finite and would clamp an infinity, so pass infinite ones.
        const DType dtype = b.resultInfo().dtype;
        const auto boundOr = [&](const char* name, double none) {
            return b.node().find(name) == nullptr && isFloating(dtype) ? b.scalar(none, dtype)
                                                                       : asResult(b, name);
        };
        return b.add("Clip", {value, boundOr("min", -HUGE_VAL), boundOr("max", HUGE_VAL)});
    }
    for (const auto& [bound, type] : {std::pair("min", "Max"), std::pair("max", "Min")}) {
        value =
            b.node().find(bound) == nullptr ? value : extreme(b, type, value, asResult(b, bound));
    }
    return value;
}

auto choose(const char* condition, const char* yes, const char* no)
{
    return [=](Builder& b) {
        // ONNX Runtime has no Where for booleans.
        const DType result = b.resultInfo().dtype;
        const DType dtype = result == DType::Bool ? DType::Int32 : result;
        return b.cast(b.add("Where", {b.operand(condition, DType::Bool), b.operand(yes, dtype),
                                      b.operand(no, dtype)}),
                      dtype, result);
    };
}

/// self + value × (tensor1 × or / tensor2)
auto addScaled(const char* type)
{
    return [type](Builder& b) {
        std::string term = b.add(type, {asResult(b, "tensor1"), asResult(b, "tensor2")});
        if (b.node().find("value") != nullptr) {
            term = b.add("Mul", {term, asResult(b, "value")});
        }
        return b.add("Add", {asResult(b, "self"), term});
    };
}

Results interpolate(Builder& b)
{
    const std::string way = b.add("Sub", {asResult(b, "end"), asResult(b, "self")});
    return b.add("Add", {asResult(b, "self"), b.add("Mul", {way, asResult(b, "weight")})});
}

Results convert(Builder& b)
{
    return asResult(b, "self");
}

} // namespace

Lowerings elementwise()
{
    return {
        {"aten.abs", unary("Abs")},
        {"aten.neg", unary("Neg")},
        {"aten.exp", unary("Exp")},
        {"aten.log", unary("Log")},
        {"aten.sqrt", unary("Sqrt")},
        {"aten.reciprocal", unary("Reciprocal")},
        {"aten.sin", unary("Sin")},
        {"aten.cos", unary("Cos")},
        {"aten.tanh", unary("Tanh")},
        {"aten.sigmoid", unary("Sigmoid")},
        {"aten.erf", unary("Erf")},
        {"aten.floor", toWhole("Floor")},
        {"aten.ceil", toWhole("Ceil")},
        {"aten.round.default", toWhole("Round")},
        {"aten.round.decimals", roundToDecimals},
        {"aten.trunc", [](Builder& b) { return truncated(b, b.tensor("self")); }},
        {"aten.frac",
         [](Builder& b) {
             return b.add("Sub", {b.tensor("self"), truncated(b, b.tensor("self"))});
         }},
        {"aten.sign", sign},
        {"aten.signbit", [](Builder& b) { return hasSignBit(b, "self"); }},
        {"aten.copysign", copySign},
        {"aten.hypot", hypotenuse},
        {"aten.fmax", extremeOfNumbers("Max")},
        {"aten.fmin", extremeOfNumbers("Min")},
        {"aten.rsqrt", [](Builder& b) { return b.add("Reciprocal", {unary("Sqrt")(b)}); }},
        {"aten.square", binary("Mul", "self")},
        {"aten.add", sum("Add", "self", "other")},
        {"aten.sub", sum("Sub", "self", "other")},
        {"aten.rsub", sum("Sub", "other", "self")},
        {"aten.mul", multiply},
        {"aten.addcmul", addScaled("Mul")},
        {"aten.addcdiv", addScaled("Div")},
        {"aten.lerp", interpolate},
        {"aten.isnan", test("IsNaN")},
        {"aten.isinf", test("IsInf")},
        {"aten.div", divide},
        {"aten.floor_divide", floorDivide},
        {"aten.remainder", remainder},
        {"aten.bitwise_right_shift", shiftRight},
        {"aten.fmod", truncatedRemainder},
        {"aten.true_divide", divide},
        {"aten.pow", binary("Pow", "exponent")},
        {"aten.maximum", extremeOfTwo("Max")},
        {"aten.minimum", extremeOfTwo("Min")},
        {"aten.max.other", extremeOfTwo("Max")},
        {"aten.min.other", extremeOfTwo("Min")},
        {"aten.eq", comparison("Equal")},
        {"aten.ne", [](Builder& b) { return b.add("Not", {comparison("Equal")(b)}); }},
        {"aten.lt", comparison("Less")},
        {"aten.le", comparison("LessOrEqual")},
        {"aten.gt", comparison("Greater")},
        {"aten.ge", comparison("GreaterOrEqual")},
        {"aten.logical_not", unary("Not")},
        {"aten.logical_and", binary("And")},
        {"aten.logical_or", binary("Or")},
        {"aten.logical_xor", binary("Xor")},
        {"aten.bitwise_xor", bitwise("Xor")},
        {"aten.__xor__", bitwise("Xor")},
        {"aten.bitwise_not", bitwise("Not")},
        {"aten.bitwise_and", bitwise("And")},
        {"aten.bitwise_or", bitwise("Or")},
        {"aten.__and__", bitwise("And")},
        {"aten.__or__", bitwise("Or")},
        {"aten.clamp", clamp},
        {"aten.clip", clamp},
        {"aten.clamp_min", clamp},
        {"aten.clamp_max", clamp},
        {"aten.where", choose("condition", "self", "other")},
        {"aten.masked_fill", choose("mask", "value", "self")},
        {"aten.to", convert},
        {"aten._to_copy", convert},
        {"aten.type_as", convert},
        {"aten.clone", convert},
        {"aten.contiguous", convert},
        {"aten.detach", convert},
        {"aten.alias", convert},
        {"aten.alias_copy", convert},
        {"aten.resolve_conj", convert},
        {"aten.lift_fresh_copy", convert},
    };
}

} // namespace bitpress::lowering
