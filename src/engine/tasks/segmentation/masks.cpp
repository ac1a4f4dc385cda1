#include "engine/tasks/segmentation/masks.h"

#include <algorithm>
#include <cmath>

namespace bitpress {
namespace {

/// The two cells of the output around a pixel of the photo, along one axis.
struct Tap {
    int64_t first = 0;
    int64_t second = 0;
    /// Of the second cell.
    float weight = 0;
    bool isInside = false;

    int64_t nearest() const { return weight < 0.5F ? first : second; }
};

std::vector<Tap> tapsAlong(int64_t pixels, double scale, double offset, int64_t input,
                           int64_t cells)
{
    std::vector<Tap> taps;
    for (int64_t pixel = 0; pixel < pixels; ++pixel) {
        const double share =
            (((static_cast<double>(pixel) + 0.5) * scale) + offset) / static_cast<double>(input);
        const double place = std::clamp((share * static_cast<double>(cells)) - 0.5, 0.0,
                                        static_cast<double>(cells - 1));
        const auto first = static_cast<int64_t>(place);
        taps.push_back({first, std::min(first + 1, cells - 1),
                        static_cast<float>(place - std::floor(place)), share >= 0 && share <= 1});
    }
    return taps;
}

/// `upper` and `lower` are rows of [cells, channels]. Writes one row of the mask.
void classifyRow(const TaskSpec& spec, std::span<const float> upper, std::span<const float> lower,
                 float weight, const std::vector<Tap>& columns, int64_t channels, int32_t* classes)
{
    std::vector<float> blended(upper.size());
    for (size_t i = 0; i < blended.size(); ++i) {
        blended[i] = upper[i] + (weight * (lower[i] - upper[i]));
    }
    for (const Tap& column : columns) {
        const float* left = &blended[column.first * channels];
        const float* right = &blended[column.second * channels];
        int32_t top = 0;
        float best = -HUGE_VALF;
        for (int32_t channel = 0; channel < channels; ++channel) {
            const float score = left[channel] + (column.weight * (right[channel] - left[channel]));
            top = score > best ? channel : top;
            best = std::max(best, score);
        }
        top = channels == 1 ? static_cast<int32_t>(best > spec.masks.threshold) : top;
        *classes++ = column.isInside ? top : ignoredPixel;
    }
}

} // namespace

Tensor readMask(const TaskSpec& spec, const Tensor& output, int64_t sample, const PhotoFrame& frame)
{
    const int64_t height = output.shape()[output.rank() - 2];
    const int64_t width = output.shape().back();
    const int64_t channels = output.rank() == 4 ? output.shape()[1] : 1;
    const Tensor cells = floatsOfSample(output, sample)
                             .reshaped({channels, height, width})
                             .permuted({1, 2, 0})
                             .contiguous();
    const auto rowOf = [&](int64_t row) {
        return cells.values<float>().subspan(row * width * channels, width * channels);
    };
    const auto& [photo, input, scaleX, scaleY, left, top] = frame;
    const std::vector<Tap> columns = tapsAlong(photo.width, scaleX, left, input.width, width);
    Tensor mask(DType::Int32, {photo.height, photo.width});
    int32_t* classes = mask.values<int32_t>().data();
    for (const Tap& row : tapsAlong(photo.height, scaleY, top, input.height, height)) {
        if (!row.isInside) {
            std::fill_n(classes, photo.width, ignoredPixel);
        } else if (isFloating(output.dtype())) {
            classifyRow(spec, rowOf(row.first), rowOf(row.second), row.weight, columns, channels,
                        classes);
        } else {
            const std::span<const float> given = rowOf(row.nearest());
            std::ranges::transform(columns, classes, [&](const Tap& column) {
                const float value = std::clamp(given[column.nearest()], 0.0F, 65535.0F);
                return column.isInside ? static_cast<int32_t>(value) : ignoredPixel;
            });
        }
        classes += photo.width;
    }
    return mask;
}

} // namespace bitpress
