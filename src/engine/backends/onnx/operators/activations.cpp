// Activation functions. Those that ONNX lacks are decomposed as ONNX Runtime's fusions expect.

#include "engine/backends/onnx/builder.h"

#include <cmath>
#include <numbers>

namespace bitpress::lowering {
namespace {

std::string number(Builder& b, double value)
{
    return b.scalar(value, b.resultInfo().dtype);
}

auto direct(const char* type)
{
    return [type](Builder& b) { return b.add(type, {b.tensor("self")}); };
}

auto withAlpha(const char* type, const char* argument, double fallback)
{
    return [=](Builder& b) {
        return b.add(type, {b.tensor("self")},
                     {{"alpha", static_cast<float>(b.node().number(argument, fallback))}});
    };
}

/// The input scale applies only to the negative side.
Results exponentialLinear(Builder& b)
{
    const double scale = b.node().number("scale", 1);
    const double inputScale = b.node().number("input_scale", 1);
    if (scale == 1 && inputScale == 1) {
        return withAlpha("Elu", "alpha", 1)(b);
    }
    const std::string x = b.tensor("self");
    const std::string curve =
        b.add("Sub", {b.add("Exp", {b.add("Mul", {x, number(b, inputScale)})}), number(b, 1)});
    const std::string negative = b.add("Mul", {curve, number(b, b.node().number("alpha", 1))});
    return b.add("Mul", {b.add("Where", {b.add("Greater", {x, number(b, 0)}), x, negative}),
                         number(b, scale)});
}

Results clip(Builder& b, double low, double high)
{
    return b.add("Clip", {b.tensor("self"), number(b, low), number(b, high)});
}

std::string hardSigmoid(Builder& b)
{
    return b.add("HardSigmoid", {b.tensor("self")}, {{"alpha", 1.0F / 6}, {"beta", 0.5F}});
}

Results gelu(Builder& b)
{
    const std::string x = b.tensor("self");
    std::string curve;
    if (b.node().text("approximate", "none") == "tanh") {
        const std::string cube = b.add("Pow", {x, number(b, 3)});
        const std::string inner = b.add("Add", {x, b.add("Mul", {cube, number(b, 0.044715)})});
        curve = b.add("Tanh", {b.add("Mul", {inner, number(b, std::sqrt(2 / std::numbers::pi))})});
    } else {
        curve = b.add("Erf", {b.add("Div", {x, number(b, std::numbers::sqrt2)})});
    }
    return b.add("Mul", {b.add("Mul", {x, number(b, 0.5)}), b.add("Add", {curve, number(b, 1)})});
}

Results softplus(Builder& b)
{
    const std::string x = b.tensor("self");
    const std::string beta = number(b, b.node().number("beta", 1));
    const std::string scaled = b.add("Mul", {x, beta});
    const std::string smooth = b.add("Div", {b.add("Softplus", {scaled}), beta});
    constexpr double usualThreshold = 20; // above this, softplus(x) equals x in float32
    const double threshold = b.node().number("threshold", usualThreshold);
    return threshold >= usualThreshold
               ? smooth
               : b.add("Where", {b.add("Greater", {scaled, number(b, threshold)}), x, smooth});
}

Results thresholded(Builder& b)
{
    const std::string x = b.tensor("self");
    return b.add("Where",
                 {b.add("LessOrEqual", {x, asResult(b, "threshold")}), asResult(b, "value"), x});
}

Results parametricRelu(Builder& b)
{
    std::vector<int64_t> perChannel(std::max<int64_t>(b.info("self").rank() - 1, 1), 1);
    perChannel[0] = -1;
    return b.add("PRelu", {b.tensor("self"),
                           b.add("Reshape", {b.tensor("weight"), b.integers(perChannel)})});
}

Results gatedLinearUnit(Builder& b)
{
    const std::vector<std::string> halves =
        b.addWithOutputs(2, "Split", {b.tensor("self")}, {{"axis", b.axis("dim", -1)}});
    return b.add("Mul", {halves[0], b.add("Sigmoid", {halves[1]})});
}

auto softmax(const char* type)
{
    return [type](Builder& b) {
        return b.add(type, {asResult(b, "self")}, {{"axis", b.axis("dim", -1)}});
    };
}

/// x × gate(x)
template <typename Gate>
auto gated(Gate gate)
{
    return [gate](Builder& b) { return b.add("Mul", {b.tensor("self"), gate(b)}); };
}

} // namespace

Lowerings activations()
{
    return {
        {"aten.relu", direct("Relu")},
        {"aten.selu", direct("Selu")},
        {"aten.relu6", [](Builder& b) { return clip(b, 0, 6); }},
        {"aten.hardtanh",
         [](Builder& b) {
             return clip(b, b.node().number("min_val", -1), b.node().number("max_val", 1));
         }},
        {"aten.leaky_relu", withAlpha("LeakyRelu", "negative_slope", 0.01)},
        {"aten.elu", exponentialLinear},
        {"aten.celu", withAlpha("Celu", "alpha", 1)},
        {"aten.threshold", thresholded},
        {"aten.prelu", parametricRelu},
        {"aten.hardsigmoid", hardSigmoid},
        {"aten.hardswish", gated(hardSigmoid)},
        {"aten.silu", gated(direct("Sigmoid"))},
        {"aten.mish", gated([](Builder& b) { return b.add("Tanh", {direct("Softplus")(b)}); })},
        {"aten.gelu", gelu},
        {"aten.softplus", softplus},
        {"aten.glu", gatedLinearUnit},
        {"aten.softmax", softmax("Softmax")},
        {"aten._softmax", softmax("Softmax")},
        {"aten.log_softmax", softmax("LogSoftmax")},
        {"aten._log_softmax", softmax("LogSoftmax")},
    };
}

} // namespace bitpress::lowering
