#include "engine/graph/layer_settings.h"

#include <algorithm>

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

bool hasPlainBias(const Node& layer, const Model& model)
{
    const Weight* bias = model.findWeight(layer.valueOf("bias"));
    const int64_t outputs = model.findWeight(layer.valueOf("weight"))->tensor.shape()[0];
    return bias != nullptr ? bias->tensor.shape() == Shape{outputs} : layer.find("bias") == nullptr;
}

} // namespace bitpress
