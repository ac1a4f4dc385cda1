// Arithmetic, comparisons, casts and activations.

#include "engine/core/text.h"
#include "engine/importers/onnx/call.h"

#include <algorithm>
#include <cmath>

namespace bitpress::importing {
namespace {

/// Whether the input can be a literal beside the other one, as torch.export would have it.
bool isLiteral(Call& c, size_t input)
{
    const Ref &own = c[input], &other = c[1 - input];
    return own->constant && own->constant->count() == 1 && own->rank() <= other->rank() &&
           own->dtype() != DType::Bool && !other->constant;
}

Operand operandOf(Call& c, size_t input)
{
    return isLiteral(c, input) ? Operand(c.literal(input)) : Operand(c[input]);
}

/// ONNX Runtime has few kernels for the narrow integers, so our lowerings may lack them too.
void requireWideType(Call& c)
{
    require(sizeOf(c[0]->dtype()) >= sizeOf(DType::Int32) && c.opset() >= 7);
}

auto commutative(const char* target)
{
    return [=](Call& c) {
        requireWideType(c);
        const size_t first = isLiteral(c, 0) ? 1 : 0;
        return c.emit(target, {c[first], operandOf(c, 1 - first)});
    };
}

Ref subtract(Call& c)
{
    requireWideType(c);
    return isLiteral(c, 0) ? c.emit("aten.rsub.Scalar", {c[1], c.literal(0)})
                           : c.emit("aten.sub.Tensor", {c[0], operandOf(c, 1)});
}

Ref divide(Call& c)
{
    requireWideType(c);
    if (!isFloating(c[0]->dtype())) {
        return c.emit("aten.div.Tensor_mode", {c[0], operandOf(c, 1), "trunc"});
    }
    return isLiteral(c, 0) && c.literal(0).number() == 1
               ? c.emit("aten.reciprocal.default", {c[1]})
               : c.emit("aten.div.Tensor", {c[0], operandOf(c, 1)});
}

Ref power(Call& c)
{
    require(isFloating(c[0]->dtype()));
    if (isLiteral(c, 1)) {
        return c.emit("aten.pow.Tensor_Scalar", {c[0], c.literal(1)});
    }
    require(c[0]->type == c[1]->type);
    return c.emit("aten.pow.Tensor_Tensor", {c[0], c[1]});
}

auto comparison(const std::string& op)
{
    return [=](Call& c) {
        require(c[0]->dtype() == DType::Bool || sizeOf(c[0]->dtype()) >= sizeOf(DType::Int32));
        return c.emit("aten." + op + (isLiteral(c, 1) ? ".Scalar" : ".Tensor"),
                      {c[0], operandOf(c, 1)});
    };
}

auto onInputs(const std::string& op)
{
    return [=](Call& c) {
        return c.emit("aten." + op, Operands(c.inputs().begin(), c.inputs().end()));
    };
}

auto onFloats(const std::string& op)
{
    return [=](Call& c) {
        require(c[0]->dtype() == DType::Float32);
        return c.emit("aten." + op + ".default", {c[0]});
    };
}

/// Applies an operator of two inputs to all of the node's, from the left.
Ref foldInputs(Call& c, const char* type)
{
    Ref result = c[0];
    for (size_t i = 1; i < c.inputs().size(); ++i) {
        result = c.onnx(type, {result, c[i]});
    }
    return result;
}

Ref extreme(Call& c)
{
    requireWideType(c);
    const bool isMax = c.node().op_type() == "Max";
    if (c.inputs().size() != 2) {
        return foldInputs(c, isMax ? "Max" : "Min");
    }
    const size_t first = isLiteral(c, 0) ? 1 : 0;
    return isLiteral(c, 1 - first)
               ? c.emit(isMax ? "aten.clamp_min.default" : "aten.clamp_max.default",
                        {c[first], c.literal(1 - first)})
               : c.emit(isMax ? "aten.maximum.default" : "aten.minimum.default", {c[0], c[1]});
}

Ref clip(Call& c)
{
    requireWideType(c);
    const auto isTensor = [&](size_t input) { return c.optional(input) && !c[input]->constant; };
    if (isTensor(1) || isTensor(2)) {
        const Ref raised = c.optional(1) ? c.onnx("Max", {c[0], c[1]}) : c[0];
        return c.optional(2) ? c.onnx("Min", {raised, c[2]}) : raised;
    }
    const Argument low = c.literal(1, c.has("min") ? Argument{c.real("min", 0)} : Argument());
    const Argument high = c.literal(2, c.has("max") ? Argument{c.real("max", 0)} : Argument());
    if (low.isNone() && high.isNone()) {
        return c[0];
    }
    const bool isActivation = low.number() == 0 && high.number() > 0 && isFloating(c[0]->dtype());
    return c.emit(isActivation ? "aten.hardtanh.default" : "aten.clamp.default", {c[0], low, high});
}

Ref cast(Call& c)
{
    Ref result = formLike(c.result(), c[0]->shape());
    require(result->isPlain());
    if (result->dtype() != c[0]->dtype()) {
        return c.builder().add("aten.to.dtype", {c[0], result->dtype()}, result);
    }
    result->tensor = c.builder().tensorOf(*c[0]);
    return result;
}

Ref hardSigmoid(Call& c)
{
    const double slope = c.real("alpha", 0.2);
    const double offset = c.real("beta", 0.5);
    if (std::abs((6 * slope) - 1) < 1e-6 && offset == 0.5) {
        return c.emit("aten.hardsigmoid.default", {c[0]});
    }
    const Ref line =
        c.apply("aten.add.Tensor", {c.apply("aten.mul.Tensor", {c[0], slope}), offset});
    return c.emit("aten.clamp.default", {line, 0.0, 1.0});
}

Ref parametricRelu(Call& c)
{
    const Ref& slope = c[1];
    const int64_t channelAxis = slope->rank() - c[0]->rank() + 1;
    if (slope->constant && isFloating(slope->dtype()) &&
        (slope->constant->count() == 1 ||
         (channelAxis >= 0 && slope->size(channelAxis) == slope->constant->count()))) {
        const Ref slopes = constantOf(slope->constant->reshaped({slope->constant->count()}));
        slopes->storedName = slope->storedName;
        return c.emit("aten.prelu.default", {c[0], slopes}, c[0]->shape());
    }
    const Ref isNegative = c.onnx("Less", {c[0], scalarLike(c[0], 0)});
    return c.onnx("Where", {isNegative, c.onnx("Mul", {c[0], slope}), c[0]});
}

Ref selu(Call& c)
{
    const Ref unit = c.apply("aten.elu.default", {c[0], c.real("alpha", 1.6732632423543772)});
    return c.emit("aten.mul.Tensor", {unit, c.real("gamma", 1.0507009873554805)});
}

Ref dropout(Call& c)
{
    require(c.opset() >= 7 && c.literal(2, {false}).number() == 0);
    return c[0];
}

} // namespace

Converters elementwise()
{
    Converters all{
        {"Add", commutative("aten.add.Tensor")},
        {"Mul", commutative("aten.mul.Tensor")},
        {"Sub", subtract},
        {"Div", divide},
        {"Pow", power},
        {"Mod",
         [](Call& c) {
             requireWideType(c);
             return c.emit(c.integer("fmod", 0) != 0 ? "aten.fmod.Tensor" : "aten.remainder.Tensor",
                           {c[0], c[1]});
         }},
        {"Max", extreme},
        {"Min", extreme},
        {"Sum", [](Call& c) { return foldInputs(c, "Add"); }},
        {"Mean",
         [](Call& c) {
             return c.apply("aten.div.Tensor",
                            {foldInputs(c, "Add"), static_cast<double>(c.inputs().size())});
         }},
        {"Equal", comparison("eq")},
        {"Less", comparison("lt")},
        {"LessOrEqual", comparison("le")},
        {"Greater", comparison("gt")},
        {"GreaterOrEqual", comparison("ge")},
        {"And", onInputs("logical_and.default")},
        {"Or", onInputs("logical_or.default")},
        {"Xor", onInputs("logical_xor.default")},
        {"Not", onInputs("logical_not.default")},
        {"Where", onInputs("where.self")},
        {"Abs", onInputs("abs.default")},
        {"Neg", onInputs("neg.default")},
        {"Sign", onInputs("sign.default")},
        {"IsNaN", onFloats("isnan")},
        {"IsInf",
         [](Call& c) {
             require(c.integer("detect_negative", 1) == 1 && c.integer("detect_positive", 1) == 1);
             return onFloats("isinf")(c);
         }},
        {"Clip", clip},
        {"Cast", cast},
        {"CastLike", cast},
        {"Dropout", dropout},
        {"HardSigmoid", hardSigmoid},
        {"PRelu", parametricRelu},
        {"Selu", selu},
        {"LeakyRelu",
         [](Call& c) { return c.emit("aten.leaky_relu.default", {c[0], c.real("alpha", 0.01)}); }},
        {"Elu", [](Call& c) { return c.emit("aten.elu.default", {c[0], c.real("alpha", 1)}); }},
        {"Celu", [](Call& c) { return c.emit("aten.celu.default", {c[0], c.real("alpha", 1)}); }},
        {"Gelu",
         [](Call& c) {
             return c.emit("aten.gelu.default", {c[0], c.text("approximate", "none").c_str()});
         }},
        {"Swish",
         [](Call& c) {
             require(c.real("alpha", 1) == 1);
             return c.emit("aten.silu.default", {c[0]});
         }},
        {"Softsign",
         [](Call& c) {
             return c.emit(
                 "aten.div.Tensor",
                 {c[0], c.apply("aten.add.Tensor", {c.apply("aten.abs.default", {c[0]}), 1.0})});
         }},
    };
    for (const char* type :
         {"Acos",    "Acosh", "Asin",  "Asinh",     "Atan", "Atanh", "Ceil",       "Cos",  "Cosh",
          "Erf",     "Exp",   "Floor", "HardSwish", "Log",  "Mish",  "Reciprocal", "Relu", "Round",
          "Sigmoid", "Sin",   "Sinh",  "Softplus",  "Sqrt", "Tan",   "Tanh"}) {
        all[type] = onFloats(toLower(type));
    }
    return all;
}

} // namespace bitpress::importing
