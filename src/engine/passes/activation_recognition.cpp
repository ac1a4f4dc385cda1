// Exporters spell an activation in many ways. So each chain of elementwise operators on one tensor
// is computed at test points, and compared with the activations that have a kernel of their own.

#include "engine/passes/recognition.h"
#include "engine/passes/rewriting.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bitpress {
namespace {

using Curve = std::vector<double>;

/// Tells the two forms of GELU apart, and allows for constants that were stored as float16.
constexpr double curveTolerance = 1e-4;

const Curve& testPoints()
{
    static const Curve points = [] {
        Curve all{-1e6, -1e3, -30, 30, 1e3, 1e6};
        for (int step = -80; step <= 80; ++step) {
            all.push_back(step / 8.0);
        }
        return all;
    }();
    return points;
}

double logistic(double x)
{
    return 1 / (1 + std::exp(-x));
}

double hardLogistic(double x)
{
    return std::clamp((x / 6) + 0.5, 0.0, 1.0);
}

struct Activation {
    const char* target;
    double (*at)(double);
    const char* approximation = nullptr;
};

constexpr std::array<Activation, 5> activations{{
    {"aten.gelu.default", [](double x) { return x * (1 + std::erf(x / std::numbers::sqrt2)) / 2; }},
    {"aten.gelu.default",
     [](double x) {
         return x *
                (1 + std::tanh(std::sqrt(2 / std::numbers::pi) * (x + (0.044715 * x * x * x)))) / 2;
     },
     "tanh"},
    {"aten.silu.default", [](double x) { return x * logistic(x); }},
    {"aten.hardswish.default", [](double x) { return x * hardLogistic(x); }},
    {"aten.hardsigmoid.default", hardLogistic},
}};

/// Takes the node's "self" and "other"; null if it is no elementwise operator of these chains.
std::function<double(double, double)> functionOf(const Node& node)
{
    static const std::map<std::string, double (*)(double, double)> plain{
        {"aten.add.Tensor", [](double a, double b) { return a + b; }},
        {"aten.sub.Tensor", [](double a, double b) { return a - b; }},
        {"aten.mul.Tensor", [](double a, double b) { return a * b; }},
        {"aten.div.Tensor", [](double a, double b) { return a / b; }},
        {"aten.neg.default", [](double a, double) { return -a; }},
        {"aten.erf.default", [](double a, double) { return std::erf(a); }},
        {"aten.tanh.default", [](double a, double) { return std::tanh(a); }},
        {"aten.sigmoid.default", [](double a, double) { return logistic(a); }},
        {"aten.hardsigmoid.default", [](double a, double) { return hardLogistic(a); }}};
    if (node.target == "aten.pow.Tensor_Scalar") {
        return [exponent = node.number("exponent", 1)](double a, double) {
            return std::pow(a, exponent);
        };
    }
    if (node.op().starts_with("aten.clamp") || node.op() == "aten.hardtanh" ||
        node.op() == "aten.relu") {
        const double low =
            node.number("min", node.number("min_val", node.op() == "aten.relu" ? 0 : -HUGE_VAL));
        const double high = node.number("max", node.number("max_val", HUGE_VAL));
        return [=](double a, double) { return std::min(std::max(a, low), high); };
    }
    const auto found = plain.find(node.target);
    return found != plain.end() ? found->second : nullptr;
}

/// The value as a function of `x`; empty unless it comes from `x` alone, in at most `steps` steps.
Curve curveOf(const Trail& value, const std::string& x, int steps)
{
    if (value.value() == x) {
        return testPoints();
    }
    const auto function =
        value.node() != nullptr && steps > 0 ? functionOf(*value.node()) : nullptr;
    Curve curve =
        function ? curveOf(value.to(value.node()->valueOf("self")), x, steps - 1) : Curve();
    if (curve.empty()) {
        return {};
    }
    const std::string name = value.node()->valueOf("other");
    const Curve other = name.empty() ? Curve(curve.size(), value.node()->number("other", 0))
                                     : curveOf(value.to(name), x, steps - 1);
    if (other.empty()) {
        return {};
    }
    std::ranges::transform(curve, other, curve.begin(), function);
    return curve;
}

bool follows(const Curve& curve, const Activation& activation)
{
    return std::ranges::equal(curve, testPoints(), [&](double found, double x) {
        return std::abs(found - activation.at(x)) <=
               curveTolerance * std::max(1.0, std::abs(x) / 4);
    });
}

void recognizeActivation(const Trail& result, Emitter& emitter, Model& /*model*/)
{
    constexpr int longestChain = 10;
    Trail x = result;
    for (int steps = 0; steps < longestChain && x.node() != nullptr && functionOf(*x.node());
         ++steps) {
        x = x.to(x.node()->valueOf("self"));
        const Curve curve = result.info().dtype == DType::Float32 && x.node() != result.node()
                                ? curveOf(result, x.value(), longestChain)
                                : Curve();
        const auto* found = std::ranges::find_if(activations, std::bind_front(follows, curve));
        if (found != activations.end()) {
            std::vector<NamedArgument> settings;
            if (found->approximation != nullptr) {
                settings.push_back({"approximate", {std::string(found->approximation)}, true});
            }
            emitter.apply(found->target, x.value(), settings);
            return;
        }
    }
}

} // namespace

Model withActivationsRecognized(Model model)
{
    return rewritten(std::move(model), recognizeActivation);
}

} // namespace bitpress
