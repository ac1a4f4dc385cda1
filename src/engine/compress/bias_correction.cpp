#include "engine/compress/bias_correction.h"

#include "engine/runtime/aten.h"

#include <ATen/ops/arange.h>
#include <ATen/ops/ones.h>
#include <algorithm>
#include <cmath>
#include <numeric>

namespace bitpress {

void ChannelMeans::add(const Tensor& input, int64_t weightRank)
{
    const int64_t axis = input.rank() - (weightRank - 1);
    const int64_t channels = input.shape().at(axis);
    m_sums.resize(channels);
    if (input.count() == 0) {
        return;
    }
    // [outer, channels, inner]. A fixed order of summing keeps the result the same on any number
    // of threads.
    const Tensor contiguous = input.contiguous();
    const std::span<float> values = contiguous.values<float>();
    const auto inner = static_cast<size_t>(contiguousStrides(input.shape())[axis]);
    for (size_t run = 0; run < values.size() / inner; ++run) {
        const std::span<float> part = values.subspan(run * inner, inner);
        m_sums[run % channels] += std::reduce(part.begin(), part.end(), 0.0);
    }
    m_count += input.count() / channels;
}

void ChannelMeans::add(const ChannelMeans& other)
{
    if (m_sums.empty() || m_sums.size() == other.m_sums.size()) {
        m_sums.resize(other.m_sums.size());
        std::ranges::transform(m_sums, other.m_sums, m_sums.begin(), std::plus());
        m_count += other.m_count;
    }
}

Tensor ChannelMeans::means() const
{
    std::vector<float> result;
    result.reserve(m_sums.size());
    for (const double sum : m_sums) {
        const double mean = sum / static_cast<double>(m_count);
        result.push_back(std::isfinite(mean) ? static_cast<float>(mean) : 0);
    }
    return Tensor::of(result);
}

Tensor tapCoverage(const Node& layer, const Graph& graph)
{
    const auto& kernel = graph.tensors.at(layer.valueOf("weight")).sizes;
    const auto& input = graph.tensors.at(layer.valueOf("input")).sizes;
    const auto& output = graph.tensors.at(layer.result()).sizes;
    const bool hasFreeSettings = std::ranges::any_of(
        layer.reads(), [](const ValueRef& value) { return value.kind != ValueKind::Tensor; });
    const size_t axes = kernel.size() - 2;
    at::Tensor coverage = at::ones({1});
    for (size_t axis = 0; axis < axes && !hasFreeSettings; ++axis) {
        const auto setting = [&](const char* name, int64_t fallback) {
            const std::vector<int64_t> values = layer.integers(name, {fallback});
            return values.empty() ? fallback : values[std::min(axis, values.size() - 1)];
        };
        const int64_t taps = kernel[2 + axis].fixed().value_or(1);
        const std::optional<int64_t> length = input[input.size() - axes + axis].fixed();
        const std::optional<int64_t> positions = output[output.size() - axes + axis].fixed();
        at::Tensor shares = at::ones({taps});
        if (length && positions) {
            const int64_t dilation = setting("dilation", 1);
            const Argument* given = layer.find("padding");
            const auto* word = given != nullptr ? given->as<std::string>() : nullptr;
            const int64_t padding = word == nullptr   ? setting("padding", 0)
                                    : *word == "same" ? dilation * (taps - 1) / 2
                                                      : 0;
            const at::Tensor read = at::arange(taps).unsqueeze(1).mul(dilation).sub(padding).add(
                at::arange(*positions), setting("stride", 1));
            shares = read.ge(0).logical_and(read.lt(*length)).to(at::kFloat).mean(1);
        }
        coverage = coverage.outer(shares).flatten();
    }
    return fromAten(coverage);
}

Tensor correctedBias(const Tensor& weight, const QuantizedWeight& quantized,
                     const std::optional<Tensor>& bias, const Tensor& inputMeans,
                     const Tensor& coverage)
{
    const int64_t outputs = weight.shape()[0];
    const int64_t inputsInGroup = weight.shape()[1];
    const int64_t groups = inputMeans.count() / inputsInGroup;
    const at::Tensor errors = toAten(quantized.codes)
                                  .flatten(1)
                                  .mul(toAten(quantized.scales).unsqueeze(1))
                                  .sub_(toAten(weight).flatten(1))
                                  .contiguous();
    const at::Tensor shift = errors.view({groups, outputs / groups, inputsInGroup, -1})
                                 .mul_(toAten(inputMeans).view({groups, 1, inputsInGroup, 1}))
                                 .mul_(toAten(coverage))
                                 .view({outputs, -1})
                                 .sum(1);
    return fromAten(bias ? toAten(*bias).sub(shift) : shift.neg());
}

} // namespace bitpress
