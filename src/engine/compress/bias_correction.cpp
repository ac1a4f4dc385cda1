#include "engine/compress/bias_correction.h"

#include "engine/runtime/aten.h"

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

Tensor correctedBias(const Tensor& weight, const QuantizedWeight& quantized,
                     const std::optional<Tensor>& bias, const Tensor& inputMeans)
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
                                 .view({outputs, -1})
                                 .sum(1);
    return fromAten(bias ? toAten(*bias).sub(shift) : shift.neg());
}

} // namespace bitpress
