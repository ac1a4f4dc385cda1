#include "engine/data/synthetic.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace bitpress {
namespace {

constexpr int64_t lengthOfOpenAxes = 32;
constexpr int64_t tokenCount = 8; // few, since a language model's scores take 200 kB for each
constexpr int64_t finestPatchesAcross = 48; // not single pixels, so that a probe deflates well
constexpr int octaves = 5;
constexpr int64_t imagesPerSky = 4;

constexpr int64_t samplesToLearnFrom = 16;
constexpr int64_t fewestToHideOne = 4;

using Range = SampleMaker::Range;

struct Pattern {
    Shape shape;
    DType dtype = DType::Float32;
    Range range;
};

/// One sample's shape, with each dynamic axis as near to its default length as the model allows.
Shape usualShape(const InputPort& port, bool isText)
{
    Shape shape;
    for (const Axis& axis : port.axes) {
        const int64_t root = isText && port.axes.size() == 2 ? tokenCount : lengthOfOpenAxes;
        shape.push_back(shape.empty() && port.batched
                            ? 1
                            : std::clamp(axis.lengthFor(root), axis.min, axis.max));
    }
    return shape;
}

/// A uniform range with about the values' mean and variance, rounded so that it reveals no value.
Range rangeOf(std::vector<double> values, bool isReal)
{
    std::erase_if(values, [](double value) { return !std::isfinite(value); });
    if (values.empty()) {
        return {};
    }
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    const double squares = std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
    const double reach = std::sqrt(3 * std::max((squares / count) - (mean * mean), 0.0));
    const double low = std::max(mean - reach, std::ranges::min(values));
    const double high = std::min(mean + reach, std::ranges::max(values));
    if (high <= low) {
        const bool isExact = !isReal || mean == 0;
        const double rough = isExact ? mean : std::copysign(std::exp2(std::logb(mean)), mean);
        return {rough, rough};
    }
    // Round the bounds inward, since the model may be undefined outside the observed range.
    const double step = std::exp2(std::logb(high - low) - 2);
    return {std::ceil(low / step) * step, std::floor(high / step) * step};
}

/// Uniform from 0 to 1, and the same with every standard library.
double drawShare(std::mt19937_64& random)
{
    return std::ldexp(static_cast<double>(random() >> 11), -53);
}

/// Fills one channel of an image with shares from 0 to 1. Like a photo, it has as much contrast in
/// each octave. On patches of one size, a quantized MobileNet is so far from float (2 dB) that a
/// faulty runtime would look no worse.
void drawChannel(std::span<double> shares, int64_t width, std::mt19937_64& random)
{
    const int64_t height = std::ssize(shares) / width;
    const int64_t patch = std::max<int64_t>(std::min(width, height) / finestPatchesAcross, 1);
    const int64_t columns = ((width - 1) / patch) + 1;
    const int64_t rows = ((height - 1) / patch) + 1;
    std::vector<double> sums(rows * columns, 0.5);
    std::vector<double> layer(sums.size());
    for (int octave = 0; octave < octaves; ++octave) {
        const int64_t span = int64_t{1} << octave;
        for (int64_t row = 0; row < rows; ++row) {
            for (int64_t column = 0; column < columns; ++column) {
                const int64_t at = (row * columns) + column;
                const int64_t corner = ((row & -span) * columns) + (column & -span);
                layer[at] = corner == at ? drawShare(random) - 0.5 : layer[corner];
                sums[at] += layer[at] / std::sqrt(octaves); // keeps the variance of one draw
            }
        }
    }
    constexpr double levels = 255; // as in a photo
    for (double& sum : sums) {
        sum = std::round(std::clamp(sum, 0.0, 1.0) * levels) / levels;
    }
    for (int64_t y = 0; y < height; ++y) {
        for (int64_t x = 0; x < width; ++x) {
            shares[(y * width) + x] = sums[(y / patch * columns) + (x / patch)];
        }
    }
}

/// A sky is an image's top quarter at its brightest. That is where full-range int8 weights
/// saturate, which no amount of texture shows.
Tensor draw(const Pattern& pattern, bool hasSky, std::mt19937_64& random)
{
    const Tensor tensor(DType::Float64, pattern.shape);
    const std::span<double> values = tensor.values<double>();
    if (tensor.rank() >= 4) {
        const int64_t width = pattern.shape.back();
        const int64_t height = pattern.shape[tensor.rank() - 2];
        const auto pixels = static_cast<size_t>(width * height);
        const auto sky = static_cast<size_t>(hasSky ? height / 4 * width : 0);
        for (size_t start = 0; start < values.size(); start += pixels) {
            drawChannel(values.subspan(start, pixels), width, random);
            std::ranges::fill(values.subspan(start, sky), 1.0);
        }
    } else {
        std::ranges::generate(values, [&] { return drawShare(random); });
    }
    for (double& value : values) {
        value = std::lerp(pattern.range.low, pattern.range.high, value);
        value = isFloating(pattern.dtype) ? value : std::round(value);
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
            inputs.push_back(draw(pattern, index % imagesPerSky == 0, random));
        }
        return inputs;
    }

private:
    std::vector<Pattern> m_patterns;
    int64_t m_count;
};

} // namespace

SampleMaker::SampleMaker(InputSpec inputSpec, const Samples& typical, const Job& job)
    : m_inputSpec(std::move(inputSpec))
{
    const Signature& signature = m_inputSpec.signature;
    const bool isText = m_inputSpec.takesText();
    for (const InputPort& port : signature.inputs) {
        // The example is typical of images and sounds, but a text's is kept short.
        m_shapes.push_back(isText || signature.exampleShapes.empty()
                               ? usualShape(port, isText)
                               : signature.exampleShapes.at(m_shapes.size()));
        // Integer inputs default to 1, which is nearly always a valid index and masks nothing.
        m_ranges.push_back({isFloating(port.dtype) ? -1.0 : 1.0, 1});
    }
    constexpr size_t mostValuesOfSample = 4096;
    std::vector<std::vector<double>> values(m_shapes.size());
    for (int64_t position = 0; position < std::min(typical.size(), samplesToLearnFrom);
         ++position) {
        const Batch batch = typical.slice(position, 1).singleCall(job);
        for (size_t i = 0; i < values.size(); ++i) {
            const InputPort& port = signature.inputs[i];
            const Tensor sample =
                (port.batched ? batch.inputs[i].rows(0, 1) : batch.inputs[i]).as(DType::Float64);
            const std::span<double> all = sample.values<double>();
            for (size_t at = 0; at < all.size(); at += (all.size() / mostValuesOfSample) | 1) {
                values[i].push_back(all[at]);
            }
            // Where any size is taken, the example's is as good as a sample's, and seldom as large.
            const bool takesExample = typical.variesInSize() && !signature.exampleShapes.empty();
            if (position == 0 && !takesExample && !(isText && port.axes.size() == 2)) {
                m_shapes[i] = sample.shape();
            }
        }
    }
    for (size_t i = 0; i < values.size() && typical.size() >= fewestToHideOne; ++i) {
        m_ranges[i] = rangeOf(std::move(values[i]), isFloating(signature.inputs[i].dtype));
    }
    if (const auto& text = m_inputSpec.card.text; isText && text && text->vocabulary > 0) {
        m_ranges[*signature.inputNamed("input_ids")] = {0,
                                                        static_cast<double>(text->vocabulary - 1)};
    }
    if (signature.isEncoderDecoder()) {
        m_ranges[m_ranges.size() - 2] = {
            0, std::max(static_cast<double>(m_inputSpec.task.classCount) - 1, 0.0)};
        m_shapes[m_shapes.size() - 2] = m_shapes.back() = {1, tokenCount};
        if (const std::optional<size_t> mask = signature.inputNamed("attention_mask")) {
            m_ranges[*mask] = {1, 1};
        }
    }
    if (const std::optional<size_t> mask = signature.maskInput()) {
        m_ranges[*mask] = {1, 1};
    }
    if (!signature.batchSizeFrom(signature.batch.min, m_shapes)) {
        m_shapes = signature.exampleShapes.empty() ? m_shapes : signature.exampleShapes;
    }
}

Samples SampleMaker::make(int64_t count, const std::vector<Shape>& shapes) const
{
    std::vector<Pattern> patterns;
    patterns.reserve(shapes.size());
    for (size_t i = 0; i < shapes.size(); ++i) {
        patterns.push_back({shapes[i], m_inputSpec.signature.inputs[i].dtype, m_ranges[i]});
    }
    return {std::make_shared<SyntheticDataset>(std::move(patterns), count), m_inputSpec, 0};
}

} // namespace bitpress
