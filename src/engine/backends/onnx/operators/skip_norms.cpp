// A residual sum and the RMS norm after it, as ONNX Runtime's SkipSimplifiedLayerNormalization. A
// step of decoding has so little work for each operation that their number matters.

#include "engine/backends/onnx/builder.h"
#include "engine/graph/cache.h"

namespace bitpress::lowering {
namespace {

/// Goes back through casts that change nothing, and adds each value on the way to `aliases`.
Trail beforeIdleCasts(Trail trail, std::vector<std::string>& aliases)
{
    for (;; trail = trail.before({"aten.to", "aten.type_as"})) {
        aliases.push_back(trail.value());
        const Trail source = trail.before({"aten.to", "aten.type_as"});
        if (!source || source.info().dtype != trail.info().dtype) {
            return trail;
        }
    }
}

/// The epsilon, if `factor` is rsqrt(mean(x²) + epsilon) along the last axis of `x`.
std::optional<double> epsilonOfRms(const Trail& factor, const Trail& x)
{
    std::vector<std::string> ignored;
    const Trail shifted = factor.before({"aten.rsqrt"});
    const Trail mean = shifted.before({"aten.add"});
    const Trail square = mean.before({"aten.mean"});
    const Trail base = square.before({"aten.pow"});
    const bool matches = base && beforeIdleCasts(base, ignored).value() == x.value() &&
                         square.node()->find("exponent")->number() == 2 &&
                         mean.node()->integers("dim") == Shape{-1} &&
                         mean.node()->integer("keepdim", 0) == 1 &&
                         shifted.node()->find("alpha") == nullptr;
    return matches ? shifted.node()->find("other")->number() : std::nullopt;
}

std::string skipNormOf(Builder& b, const Trail& gains, const Trail& unscaled)
{
    std::vector<std::string> ignored;
    std::vector<std::string> aliases;
    const Trail normalized = beforeIdleCasts(unscaled, ignored);
    const Trail sum = beforeIdleCasts(normalized.before({"aten.mul"}), aliases);
    const Trail first = sum.before({"aten.add"});
    const Trail second = sum.before({"aten.add"}, 1);
    const auto isPlain = [&](const Trail& term) {
        return term.hasSizesOf(sum) && term.info().dtype == DType::Float32;
    };
    if (!isPlain(first) || !isPlain(second) || sum.node()->find("alpha") != nullptr ||
        sum.sizes().size() != 3 || !gains || gains.sizes().size() != 1 ||
        gains.info().dtype != DType::Float32 || !gains.sizes()[0].sameAs(sum.sizes()[2])) {
        return {};
    }
    const std::optional<double> epsilon = epsilonOfRms(normalized.before({"aten.mul"}, 1), sum);
    if (!epsilon) {
        return {};
    }
    const std::vector<std::string> results = b.addWithOutputs(
        4, "SkipSimplifiedLayerNormalization",
        {b.nameOf(first.value()), b.nameOf(second.value()), b.nameOf(gains.value())},
        {{"epsilon", static_cast<float>(*epsilon)}});
    b.markRuntimeOperator();
    std::vector<std::string>& outputs = b.graph().operations.back().outputs;
    outputs[1] = outputs[2] = ""; // the moments, which the CPU's kernel does not give
    for (const std::string& alias : aliases) {
        b.bind(alias, results[3]);
    }
    return results[0];
}

} // namespace

std::string skipNorm(Builder& b)
{
    if (b.settings().standardOperatorsOnly || b.node().reads().size() != 2 ||
        b.node().reads()[1].kind != ValueKind::Tensor || !takesCache(b.model())) {
        return {};
    }
    const std::string fused = skipNormOf(b, b.trail("self"), b.trail("other"));
    return fused.empty() ? skipNormOf(b, b.trail("other"), b.trail("self")) : fused;
}

} // namespace bitpress::lowering
