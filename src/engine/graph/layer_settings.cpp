#include "engine/graph/layer_settings.h"

#include <algorithm>

#include <cmath>

namespace bitpress {

KernelAxis KernelAxis::of(const Node& layer, size_t axis, int64_t taps)
{
    const auto setting = [&](const char* name, int64_t fallback) {
        const std::vector<int64_t> values = layer.integers(name, {fallback});
        return values.empty() ? fallback : values[std::min(axis, values.size() - 1)];
    };
    KernelAxis result{setting("stride", 1), setting("dilation", 1)};
    const Argument* given = layer.find("padding");
    const auto* word = given != nullptr ? given->as<std::string>() : nullptr;
    if (word == nullptr) {
        result.before = result.after = setting("padding", 0);
    } else if (*word == "same") {
        result.before = result.dilation * (taps - 1) / 2;
        result.after = (result.dilation * (taps - 1)) - result.before;
    }
    return result;
}

bool hasFreeSettings(const Node& layer)
{
    return std::ranges::any_of(
        layer.reads(), [](const ValueRef& value) { return value.kind != ValueKind::Tensor; });
}

std::optional<double> capOf(const Node& node)
{
    const auto numberAt = [&](const char* name) {
        return node.find(name) != nullptr ? node.find(name)->number() : std::nullopt;
    };
    const std::string op = node.op();
    if (op == "aten.relu" || op == "aten.relu6") {
        return op == "aten.relu6" ? 6 : HUGE_VAL;
    }
    if (op == "aten.hardtanh" && numberAt("min_val") == 0) {
        return numberAt("max_val").value_or(1);
    }
    if (op == "aten.clamp" && numberAt("min") == 0 && node.reads().size() == 1) {
        return numberAt("max").value_or(HUGE_VAL);
    }
    return std::nullopt;
}

bool hasPlainBias(const Node& layer, const Model& model)
{
    const Weight* bias = model.findWeight(layer.valueOf("bias"));
    const int64_t outputs = model.findWeight(layer.valueOf("weight"))->tensor.shape()[0];
    return bias != nullptr ? bias->tensor.shape() == Shape{outputs} : layer.find("bias") == nullptr;
}

} // namespace bitpress
