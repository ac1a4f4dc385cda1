// Resizing that matches Pillow and torchvision pixel for pixel, which no C++ image library does.

#include "engine/core/lanes.h"
#include "engine/data/image.h"
#include "engine/runtime/aten.h"

#include <ATen/ops/_upsample_bicubic2d_aa.h>
#include <ATen/ops/_upsample_bilinear2d_aa.h>
#include <ATen/ops/upsample_bicubic2d.h>
#include <ATen/ops/upsample_bilinear2d.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

namespace bitpress {
namespace {

using Interpolation = ImagePreprocessing::Interpolation;

constexpr int fractionBits = 22; // of Pillow's fixed-point weights

double sinc(double x)
{
    return x == 0 ? 1 : std::sin(std::numbers::pi * x) / (std::numbers::pi * x);
}

/// The filter's support radius in source pixels, before it is widened for downscaling.
double radiusOf(Interpolation filter)
{
    return filter == Interpolation::Bilinear ? 1 : (filter == Interpolation::Bicubic ? 2 : 3);
}

double filterAt(Interpolation filter, double distance)
{
    const double x = std::abs(distance);
    if (x >= radiusOf(filter)) {
        return 0;
    }
    if (filter == Interpolation::Bilinear) {
        return 1 - x;
    }
    if (filter == Interpolation::Lanczos) {
        return sinc(x) * sinc(x / 3);
    }
    // Keys' cubic with a = -0.5.
    return x < 1 ? (((1.5 * x) - 2.5) * x * x) + 1 : -0.5 * (((((x - 5) * x) + 8) * x) - 4);
}

/// The first source pixel and the fixed-point weights that produce one output pixel.
struct Taps {
    int64_t first = 0;
    std::vector<int32_t> weights;
};

Taps tapsFor(int64_t index, int64_t from, int64_t to, Interpolation filter)
{
    const double step = static_cast<double>(from) / static_cast<double>(to);
    const double centre = (static_cast<double>(index) + 0.5) * step;
    if (filter == Interpolation::Nearest) {
        double position = step / 2; // accumulated as in Pillow, so that ties round the same way
        for (int64_t i = 0; i < index; ++i) {
            position += step;
        }
        return {std::min(static_cast<int64_t>(position), from - 1), {1 << fractionBits}};
    }
    const double widening = std::max(step, 1.0);
    const double radius = radiusOf(filter) * widening;
    const auto nearest = [&](double position) {
        return std::clamp<int64_t>(static_cast<int64_t>(std::floor(position + 0.5)), 0, from);
    };
    Taps taps{nearest(centre - radius)};
    std::vector<double> exact;
    for (int64_t source = taps.first; source < nearest(centre + radius); ++source) {
        exact.push_back(filterAt(filter, (static_cast<double>(source) + 0.5 - centre) / widening));
    }
    const double total = std::accumulate(exact.begin(), exact.end(), 0.0);
    for (const double weight : exact) {
        taps.weights.push_back(
            static_cast<int32_t>(std::lround(weight / total * (1 << fractionBits))));
    }
    return taps;
}

uint8_t toByte(int32_t sum)
{
    return static_cast<uint8_t>(
        std::clamp((sum + (1 << (fractionBits - 1))) >> fractionBits, 0, 255));
}

/// Computes one output row as the weighted sum of consecutive rows of `width` bytes at `source`.
BITPRESS_VECTORIZED void blendRows(const uint8_t* source, std::span<const int32_t> weights,
                                   size_t width, uint8_t* target)
{
    constexpr size_t atOnce = 32; // a fixed count, which the compiler vectorizes
    size_t x = 0;
    for (; x + atOnce <= width; x += atOnce) {
        std::array<int32_t, atOnce> sums{};
        for (size_t tap = 0; tap < weights.size(); ++tap) {
            const uint8_t* row = source + (tap * width) + x;
            for (size_t i = 0; i < atOnce; ++i) {
                sums[i] += weights[tap] * row[i];
            }
        }
        for (size_t i = 0; i < atOnce; ++i) {
            target[x + i] = toByte(sums[i]);
        }
    }
    for (; x < width; ++x) {
        int32_t sum = 0;
        for (size_t tap = 0; tap < weights.size(); ++tap) {
            sum += weights[tap] * source[(tap * width) + x];
        }
        target[x] = toByte(sum);
    }
}

Tensor resizeHeight(const Tensor& image, int64_t height, Interpolation filter)
{
    const int64_t from = image.shape()[0];
    if (from == height) {
        return image;
    }
    Tensor result(DType::UInt8, {height, image.shape()[1], image.shape()[2]});
    const int64_t width = result.strides()[0];
    const uint8_t* source = image.values<uint8_t>().data();
    uint8_t* target = result.values<uint8_t>().data();
    for (int64_t y = 0; y < height; ++y) {
        const Taps taps = tapsFor(y, from, height, filter);
        blendRows(source + (taps.first * width), taps.weights, width, target + (y * width));
    }
    return result;
}

/// [height, width, channels] to [width, height, channels].
template <int64_t Channels>
Tensor transposed(const Tensor& image)
{
    constexpr int64_t rowsAtOnce = 16; // so that what is read stays in the cache
    const int64_t height = image.shape()[0];
    const int64_t width = image.shape()[1];
    Tensor result(DType::UInt8, {width, height, Channels});
    const uint8_t* source = image.values<uint8_t>().data();
    uint8_t* target = result.values<uint8_t>().data();
    for (int64_t top = 0; top < height; top += rowsAtOnce) {
        const int64_t bottom = std::min(top + rowsAtOnce, height);
        for (int64_t x = 0; x < width; ++x) {
            for (int64_t y = top; y < bottom; ++y) {
                std::memcpy(target + (((x * height) + y) * Channels),
                            source + (((y * width) + x) * Channels), Channels);
            }
        }
    }
    return result;
}

/// Resizes the transpose, since blending whole rows is much faster than blending adjacent pixels.
Tensor resizeWidth(const Tensor& image, int64_t width, Interpolation filter)
{
    const auto transpose = image.shape()[2] == 1 ? transposed<1> : transposed<3>;
    return image.shape()[1] == width ? image
                                     : transpose(resizeHeight(transpose(image), width, filter));
}

Tensor resizeAsTorch(const Tensor& image, ImageSize size, Interpolation filter, bool smooths)
{
    const at::Tensor batch = toAten(image).unsqueeze(0).permute({0, 3, 1, 2});
    const Shape sides{size.height, size.width};
    const bool isLinear = filter == Interpolation::Bilinear;
    at::Tensor resized;
    if (smooths) {
        resized = isLinear ? at::_upsample_bilinear2d_aa(batch, sides, false)
                           : at::_upsample_bicubic2d_aa(batch, sides, false);
    } else {
        resized = isLinear ? at::upsample_bilinear2d(batch, sides, false)
                           : at::upsample_bicubic2d(batch, sides, false);
    }
    return fromAten(resized.squeeze(0).permute({1, 2, 0}).contiguous());
}

} // namespace

Tensor resizeImage(const Tensor& image, ImageSize size, Interpolation filter,
                   ImagePreprocessing::Resampler resampler)
{
    if (resampler != ImagePreprocessing::Resampler::Pillow &&
        (filter == Interpolation::Bilinear || filter == Interpolation::Bicubic)) {
        return resizeAsTorch(image, size, filter,
                             resampler == ImagePreprocessing::Resampler::Torch);
    }
    // Width first, then height, with rounding to uint8 in between, as in Pillow.
    return resizeHeight(resizeWidth(image, size.width, filter), size.height, filter);
}

} // namespace bitpress
