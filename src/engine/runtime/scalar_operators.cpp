// Python's arithmetic on sizes and other symbolic numbers.

#include "engine/runtime/kernel.h"

#include <cmath>

namespace bitpress {
namespace {

using Value = c10::IValue;

double real(const Value& value)
{
    return value.toScalar().toDouble();
}

int64_t whole(const Value& value)
{
    return value.toScalar().toLong();
}

/// Truncates to int64, and throws on overflow; Python would not, but no real size is that large.
int64_t fitted(long double number)
{
    if (!(std::abs(number) < 0x1p63L)) {
        throw std::domain_error("a number is too large for an integer");
    }
    return static_cast<int64_t>(number);
}

template <typename Function>
KernelFactory scalarFunction(Function function)
{
    return [function](const Node&) -> Kernel {
        return [function](const Values& arguments, const Job&) -> Values {
            return {Value(function(arguments))};
        };
    };
}

template <typename Function>
KernelFactory unary(Function function)
{
    return scalarFunction([function](const Values& values) { return function(values.at(0)); });
}

/// Integers stay integers unless one operand is real.
template <typename Function>
KernelFactory binary(Function function)
{
    return scalarFunction([function](const Values& values) {
        const Value& a = values.at(0);
        const Value& b = values.at(1);
        return a.isDouble() || b.isDouble() ? Value(function(real(a), real(b)))
                                            : Value(function(whole(a), whole(b)));
    });
}

/// Like `binary`, but throws if an integer result overflows.
template <typename Function>
KernelFactory growing(Function function)
{
    return binary([function]<typename Number>(Number a, Number b) {
        if constexpr (std::is_integral_v<Number>) {
            return fitted(function(static_cast<long double>(a), static_cast<long double>(b)));
        } else {
            return function(a, b);
        }
    });
}

/// Booleans stay booleans.
template <typename Function>
KernelFactory bitwise(Function function)
{
    return scalarFunction([function](const Values& values) {
        const int64_t result = function(whole(values.at(0)), whole(values.at(1)));
        return values[0].isBool() && values[1].isBool() ? Value(result != 0) : Value(result);
    });
}

template <typename Number>
Number divisor(Number value)
{
    if (value == 0) {
        throw std::domain_error("division by zero");
    }
    return value;
}

/// Rounds down, where C++ rounds toward zero.
template <typename Number>
Number floorDivide(Number a, Number b)
{
    if constexpr (std::is_integral_v<Number>) {
        const Number quotient = fitted(a) / divisor(b); // INT64_MIN / -1 would trap
        return a % b != 0 && (a < 0) != (b < 0) ? quotient - 1 : quotient;
    } else {
        return std::floor(a / divisor(b));
    }
}

int shiftCount(int64_t count)
{
    if (count < 0 || count > 62) {
        throw std::domain_error("shift count out of range");
    }
    return static_cast<int>(count);
}

} // namespace

Builtins scalarOperators()
{
    const KernelFactory truncate =
        unary([](const Value& a) { return a.isDouble() ? fitted(a.toDouble()) : whole(a); });
    const KernelFactory squareRoot = unary([](const Value& a) { return std::sqrt(real(a)); });
    return {
        {"_operator.add", growing(std::plus{})},
        {"_operator.sub", growing(std::minus{})},
        {"_operator.mul", growing(std::multiplies{})},
        {"_operator.floordiv", binary([](auto a, auto b) { return floorDivide(a, b); })},
        {"_operator.mod", binary([](auto a, auto b) { return a - (floorDivide(a, b) * b); })},
        {"_operator.truediv",
         scalarFunction([](const Values& v) { return real(v.at(0)) / divisor(real(v.at(1))); })},
        {"_operator.pow", scalarFunction([](const Values& v) {
             const double power = std::pow(real(v.at(0)), real(v.at(1)));
             const bool isWhole = v[0].isInt() && v[1].isInt() && v[1].toInt() >= 0;
             return isWhole ? Value(fitted(std::round(power))) : Value(power);
         })},
        {"_operator.eq", binary(std::equal_to{})},
        {"_operator.ne", binary(std::not_equal_to{})},
        {"_operator.lt", binary(std::less{})},
        {"_operator.le", binary(std::less_equal{})},
        {"_operator.gt", binary(std::greater{})},
        {"_operator.ge", binary(std::greater_equal{})},
        {"_operator.and_", bitwise(std::bit_and{})},
        {"_operator.or_", bitwise(std::bit_or{})},
        {"_operator.lshift", bitwise([](int64_t a, int64_t b) {
             return fitted(std::ldexp(static_cast<long double>(a), shiftCount(b)));
         })},
        {"_operator.rshift", bitwise([](int64_t a, int64_t b) { return a >> shiftCount(b); })},
        {"_operator.pos", unary([](const Value& a) { return a; })},
        {"_operator.neg", unary([](const Value& a) {
             return a.isDouble() ? Value(-real(a)) : Value(-fitted(whole(a)));
         })},
        {"math.trunc", truncate},
        {"torch.sym_int", truncate},
        {"torch.sym_float", unary(real)},
        {"torch.sym_not", unary([](const Value& a) { return !a.toScalar().toBool(); })},
        {"torch.sym_max", binary([](auto a, auto b) { return std::max(a, b); })},
        {"torch.sym_min", binary([](auto a, auto b) { return std::min(a, b); })},
        {"torch.sym_sqrt", squareRoot},
        {"torch._sym_sqrt", squareRoot},
        {"torch.sym_ite",
         scalarFunction([](const Values& v) { return v.at(0).toBool() ? v.at(1) : v.at(2); })},
    };
}

} // namespace bitpress
