#include "engine/data/synthetic.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace bitpress {
namespace {

constexpr int64_t lengthOfOpenAxes = 32;
constexpr int64_t tokenCount = 8; // few, since a language model's scores take 200 kB for each
constexpr int64_t patchesAcross = 8;

/// Values are drawn evenly from `low` to `high`.
struct Pattern {
    Shape shape;
    DType dtype = DType::Float32;
    double low = 0;
    double high = 0;
};

Pattern patternFor(const InputPort& port, const Tensor* typical)
{
    Pattern pattern{.dtype = port.dtype};
    for (size_t i = 0; i < port.axes.size(); ++i) {
        const Axis& axis = port.axes[i];
        const int64_t length = typical != nullptr
                                   ? typical->shape()[i]
                                   : std::clamp(lengthOfOpenAxes, axis.min, axis.max);
        pattern.shape.push_back(i == 0 && port.batched ? 1 : length);
    }
    if (typical == nullptr || typical->count() == 0) {
        // 1 is a valid index nearly everywhere, and masks nothing.
        pattern.low = isFloating(port.dtype) ? -1 : 1;
        pattern.high = 1;
        return pattern;
    }
    const Tensor asDoubles = typical->as(DType::Float64);
    const std::span<double> values = asDoubles.values<double>();
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    const double squares = std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
    const double reach = std::sqrt(3 * std::max((squares / count) - (mean * mean), 0.0));
    pattern.low = std::max(mean - reach, std::ranges::min(values));
    pattern.high = std::min(mean + reach, std::ranges::max(values));
    return pattern;
}

/// Images come in flat patches: they look more like photos than noise does, and deflate to little.
Tensor draw(const Pattern& pattern, std::mt19937_64& random)
{
    const Tensor tensor(DType::Float64, pattern.shape);
    const bool isImage = tensor.rank() >= 4;
    const int64_t width = isImage ? pattern.shape.back() : 1;
    const int64_t height = isImage ? pattern.shape[tensor.rank() - 2] : 1;
    const int64_t patch = std::max<int64_t>(std::min(width, height) / patchesAcross, 1);
    const std::span<double> values = tensor.values<double>();
    for (int64_t i = 0; i < std::ssize(values); ++i) {
        const int64_t corner = i - (i % width % patch) - (i / width % height % patch * width);
        if (corner != i) {
            values[i] = values[corner];
            continue;
        }
        const double share = std::ldexp(static_cast<double>(random() >> 11), -53);
        values[i] = std::lerp(pattern.low, pattern.high, share);
        values[i] = isFloating(pattern.dtype) ? values[i] : std::round(values[i]);
    }
    return tensor.as(pattern.dtype);
}

class SyntheticDataset : public Dataset {
public:
    SyntheticDataset(std::vector<Pattern> patterns, int64_t count)
        : m_patterns(std::move(patterns)), m_count(count)
    {
    }

    int64_t size() const override { return m_count; }
    std::vector<int64_t> labelsOf(int64_t) const override { return {}; }
    std::string nameOf(int64_t index) const override
    {
        return "synthetic " + std::to_string(index);
    }
    FileStamp stampOf(int64_t) const override { return {}; }

    std::vector<Tensor> load(int64_t index) const override
    {
        std::mt19937_64 random(index);
        std::vector<Tensor> inputs;
        inputs.reserve(m_patterns.size());
        for (const Pattern& pattern : m_patterns) {
            inputs.push_back(draw(pattern, random));
        }
        return inputs;
    }

private:
    std::vector<Pattern> m_patterns;
    int64_t m_count;
};

} // namespace

Samples syntheticSamples(const Consumer& consumer, const std::optional<Batch>& typical,
                         int64_t count)
{
    const Signature& signature = consumer.signature;
    std::vector<Pattern> patterns;
    patterns.reserve(signature.inputs.size());
    for (const InputPort& port : signature.inputs) {
        patterns.push_back(
            patternFor(port, typical ? &typical->inputs.at(patterns.size()) : nullptr));
        if (consumer.takesText() && port.axes.size() == 2) {
            patterns.back().shape[1] = std::clamp(tokenCount, port.axes[1].min, port.axes[1].max);
        }
    }
    if (const auto& text = consumer.card.text;
        consumer.takesText() && text && text->vocabulary > 0) {
        Pattern& tokens = patterns[*signature.inputNamed("input_ids")];
        tokens.low = 0;
        tokens.high = static_cast<double>(text->vocabulary - 1);
    }
    if (const std::optional<size_t> mask = signature.maskInput()) {
        patterns[*mask].low = patterns[*mask].high = 1;
    }
    return {std::make_shared<SyntheticDataset>(std::move(patterns), count), consumer, 0};
}

} // namespace bitpress
