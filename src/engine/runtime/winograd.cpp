#include "engine/runtime/winograd.h"

#include "engine/core/lanes.h"
#include "engine/runtime/compute.h"

#include <ATen/native/CPUBlas.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/zeros.h>

#include <algorithm>

namespace bitpress::winograd {
namespace {

constexpr int64_t lanes = laneCount;
constexpr int64_t tileSide = 4;  // of an output tile
constexpr int64_t patchSide = 6; // of the input patch that a tile depends on
constexpr int64_t points = patchSide * patchSide;
constexpr int64_t taps = 9;

// Block sizes: a task multiplies `tileBlock` tiles by `filterBlock` filters, `channelBlock`
// channels at a time. They do not depend on the thread count, so neither does the result.
constexpr int64_t tileBlock = 128;
constexpr int64_t filterBlock = 32;
constexpr int64_t channelBlock = 64;
constexpr int64_t mostTransformedFloats = 1 << 19;
// Floats of padding between planes, so that they fall into different cache sets.
constexpr int64_t planeGap = 16;

using Three = std::array<FloatLanes, 3>;
using Four = std::array<FloatLanes, tileSide>;
using Six = std::array<FloatLanes, patchSide>;

// The paper's transforms B^T (data), G (filter) and A^T (products), each along one axis.

[[gnu::always_inline]] inline Six transformData(const Six& d)
{
    const FloatLanes even = d[4] - (4 * d[2]);
    const FloatLanes odd = d[3] - (4 * d[1]);
    const FloatLanes farEven = d[4] - d[2];
    const FloatLanes farOdd = d[3] - d[1];
    return {farEven + (4 * (d[0] - d[2])),
            even + odd,
            even - odd,
            farEven + (2 * farOdd),
            farEven - (2 * farOdd),
            (d[5] - d[3]) - (4 * farOdd)};
}

[[gnu::always_inline]] inline Six transformFilter(const Three& g)
{
    const FloatLanes even = (g[0] + g[2]) * (-1.0F / 6);
    const FloatLanes odd = g[1] * (-1.0F / 6);
    const FloatLanes farEven = (g[0] * (1.0F / 24)) + (g[2] * (1.0F / 6));
    const FloatLanes farOdd = g[1] * (1.0F / 12);
    return {g[0] * 0.25F, even + odd, even - odd, farEven + farOdd, farEven - farOdd, g[2]};
}

[[gnu::always_inline]] inline Four transformProducts(const Six& m)
{
    const FloatLanes even = m[1] + m[2];
    const FloatLanes odd = m[1] - m[2];
    const FloatLanes farEven = m[3] + m[4];
    const FloatLanes farOdd = m[3] - m[4];
    return {m[0] + even + farEven, odd + (2 * farOdd), even + (4 * farEven),
            odd + (8 * farOdd) + m[5]};
}

int64_t blocksOf(int64_t count, int64_t size)
{
    return (count + size - 1) / size;
}

/// A batch of feature maps in channels-last layout.
struct Maps {
    float* data;
    int64_t height;
    int64_t width;
    int64_t channels;

    static Maps of(const at::Tensor& tensor)
    {
        return {tensor.data_ptr<float>(), tensor.size(2), tensor.size(3), tensor.size(1)};
    }

    /// A pointer to the pixel's channels; null outside the map.
    float* pixel(int64_t image, int64_t y, int64_t x) const
    {
        const bool inside = y >= 0 && y < height && x >= 0 && x < width;
        return inside ? data + (((((image * height) + y) * width) + x) * channels) : nullptr;
    }
};

struct Corner {
    int64_t image;
    int64_t y;
    int64_t x;

    static Corner ofTile(int64_t tile, const Maps& output)
    {
        const int64_t across = blocksOf(output.width, tileSide);
        const int64_t down = blocksOf(output.height, tileSide);
        return {tile / across / down, tile / across % down * tileSide, tile % across * tileSide};
    }
};

/// One matrix ("plane") for each of the 36 points of a transformed patch.
struct Planes {
    Planes(int64_t rows, int64_t columns)
        : stride((rows * columns) + planeGap), memory(at::empty({points * stride}, at::kFloat)),
          data(memory.data_ptr<float>())
    {
    }

    int64_t stride;
    at::Tensor memory;
    float* data;
};

/// Transforms one 6×6 input patch. `zeros` has a zero per channel, and is read for padding pixels.
BITPRESS_VECTORIZED void transformPatch(const Maps& input, Corner corner, const float* zeros,
                                        float* to, int64_t planeStride)
{
    std::array<const float*, points> pixels{};
    for (int64_t point = 0; point < points; ++point) {
        const float* pixel = input.pixel(corner.image, corner.y + (point / patchSide),
                                         corner.x + (point % patchSide));
        pixels[point] = pixel != nullptr ? pixel : zeros;
    }
    for (int64_t channel = 0, channels = input.channels; channel < channels; channel += lanes) {
        std::array<Six, patchSide> rows;
        for (int64_t y = 0; y < patchSide; ++y) {
            const float* const* row = &pixels[y * patchSide];
            rows[y] = transformData({loadLanes(row[0] + channel), loadLanes(row[1] + channel),
                                     loadLanes(row[2] + channel), loadLanes(row[3] + channel),
                                     loadLanes(row[4] + channel), loadLanes(row[5] + channel)});
        }
        for (int64_t x = 0; x < patchSide; ++x) {
            const Six column = transformData(
                {rows[0][x], rows[1][x], rows[2][x], rows[3][x], rows[4][x], rows[5][x]});
#pragma GCC unroll 6
            for (int64_t y = 0; y < patchSide; ++y) {
                storeLanes(column[y], to + (((y * patchSide) + x) * planeStride) + channel);
            }
        }
    }
}

/// Transforms filters from [channels, taps, filterBlock] to planes of [channels, filterBlock].
BITPRESS_VECTORIZED void transformFilters(const float* weights, int64_t channels, float* to,
                                          int64_t planeStride)
{
    for (int64_t at = 0; at < channels * filterBlock; at += lanes) {
        const float* filter =
            weights + (at / filterBlock * taps * filterBlock) + (at % filterBlock);
        std::array<Six, 3> rows;
        for (int64_t y = 0; y < 3; ++y) {
            const float* row = filter + (y * 3 * filterBlock);
            rows[y] = transformFilter(
                {loadLanes(row), loadLanes(row + filterBlock), loadLanes(row + (2 * filterBlock))});
        }
        for (int64_t x = 0; x < patchSide; ++x) {
            const Six column = transformFilter({rows[0][x], rows[1][x], rows[2][x]});
#pragma GCC unroll 6
            for (int64_t y = 0; y < patchSide; ++y) {
                storeLanes(column[y], to + (((y * patchSide) + x) * planeStride) + at);
            }
        }
    }
}

BITPRESS_VECTORIZED void writeTile(const float* products, int64_t planeStride, const float* bias,
                                   const Maps& output, Corner corner, int64_t firstFilter)
{
    const int64_t height = std::min(tileSide, output.height - corner.y);
    const int64_t width = std::min(tileSide, output.width - corner.x);
    const int64_t pixelStride = output.channels;
    const int64_t rowStride = output.width * pixelStride;
    float* tile = output.pixel(corner.image, corner.y, corner.x) + firstFilter;
    for (int64_t filter = 0; filter < filterBlock; filter += lanes) {
        std::array<Four, patchSide> columns;
        for (int64_t x = 0; x < patchSide; ++x) {
            const float* top = products + (x * planeStride) + filter;
            const int64_t down = patchSide * planeStride;
            columns[x] =
                transformProducts({loadLanes(top), loadLanes(top + down),
                                   loadLanes(top + (2 * down)), loadLanes(top + (3 * down)),
                                   loadLanes(top + (4 * down)), loadLanes(top + (5 * down))});
        }
        const FloatLanes offset = loadLanes(bias + firstFilter + filter);
        for (int64_t y = 0; y < height; ++y) {
            const Four row = transformProducts({columns[0][y], columns[1][y], columns[2][y],
                                                columns[3][y], columns[4][y], columns[5][y]});
#pragma GCC unroll 4
            for (int64_t x = 0; x < tileSide; ++x) {
                if (x < width) {
                    storeLanes(row[x] + offset,
                               tile + (y * rowStride) + (x * pixelStride) + filter);
                }
            }
        }
    }
}

/// Multiplies `patches`, planes of [tiles, channels], by one block of filters. Returns planes of
/// [tiles, filterBlock].
Planes multiply(const float* patches, int64_t planeStride, int64_t tiles, int64_t channels,
                const float* weights)
{
    const Planes filters(channelBlock, filterBlock);
    Planes products(tileBlock, filterBlock);
    for (int64_t first = 0; first < channels; first += channelBlock) {
        const int64_t depth = std::min(channelBlock, channels - first);
        transformFilters(weights + (first * taps * filterBlock), depth, filters.data,
                         filters.stride);
        for (int64_t point = 0; point < points; ++point) {
            at::native::cpublas::brgemm(
                tiles, filterBlock, depth, channels, filterBlock, filterBlock, /*add_C=*/first > 0,
                patches + (point * planeStride) + first, filters.data + (point * filters.stride),
                products.data + (point * products.stride), false);
        }
    }
    return products;
}

} // namespace

bool suits(c10::IntArrayRef weightShape)
{
    // With few channels, the transforms cost more than they save.
    return weightShape.size() == 4 && weightShape[2] == 3 && weightShape[3] == 3 &&
           weightShape[0] % filterBlock == 0 && weightShape[1] % lanes == 0 && weightShape[0] > 0 &&
           weightShape[1] >= filterBlock;
}

at::Tensor arranged(const at::Tensor& weight)
{
    return weight.reshape({-1, filterBlock, weight.size(1), taps})
        .permute({0, 2, 3, 1})
        .contiguous();
}

at::Tensor convolve(const at::Tensor& input, const at::Tensor& arrangedWeight,
                    const std::optional<at::Tensor>& bias, std::array<int64_t, 2> padding)
{
    const int64_t filterBlocks = arrangedWeight.size(0);
    const int64_t channels = arrangedWeight.size(1);
    TORCH_CHECK(arrangedWeight.sizes().equals({filterBlocks, channels, taps, filterBlock}) &&
                    arrangedWeight.is_contiguous() &&
                    suits({filterBlocks * filterBlock, channels, 3, 3}),
                "the weight is not arranged");
    const int64_t height = input.size(2) + (2 * padding[0]) - 2;
    const int64_t width = input.size(3) + (2 * padding[1]) - 2;
    TORCH_CHECK(input.dim() == 4 && input.size(1) == channels && height > 0 && width > 0 &&
                    (!bias || bias->numel() == filterBlocks * filterBlock),
                "an input of ", input.sizes(), " does not fit 3x3 filters of ", channels,
                " channels");
    const at::Tensor relaid = input.contiguous(c10::MemoryFormat::ChannelsLast);
    at::Tensor result = at::empty({input.size(0), filterBlocks * filterBlock, height, width},
                                  at::kFloat, c10::MemoryFormat::ChannelsLast);
    const at::Tensor zeros = at::zeros({std::max(channels, result.size(1))}, at::kFloat);
    const at::Tensor offsets = bias.value_or(zeros).contiguous();
    const Maps from = Maps::of(relaid);
    const Maps to = Maps::of(result);

    const int64_t tiles = input.size(0) * blocksOf(height, tileSide) * blocksOf(width, tileSide);
    const int64_t atOnce =
        std::max<int64_t>(mostTransformedFloats / (points * channels * tileBlock), 1) * tileBlock;
    const Planes patches(std::min(atOnce, tiles), channels);
    for (int64_t start = 0; start < tiles; start += atOnce) {
        const int64_t count = std::min(atOnce, tiles - start);
        constexpr int64_t patchesInTask = 8;
        forEachInParallel(blocksOf(count, patchesInTask), [&](int64_t task) {
            for (int64_t i = task * patchesInTask; i < std::min(count, (task + 1) * patchesInTask);
                 ++i) {
                const Corner tile = Corner::ofTile(start + i, to);
                transformPatch(from, {tile.image, tile.y - padding[0], tile.x - padding[1]},
                               zeros.data_ptr<float>(), patches.data + (i * channels),
                               patches.stride);
            }
        });
        const int64_t blockSize = blocksOf(count, blocksOf(count, tileBlock));
        forEachInParallel(blocksOf(count, blockSize) * filterBlocks, [&](int64_t task) {
            const int64_t first = task / filterBlocks * blockSize;
            const int64_t rows = std::min(blockSize, count - first);
            const int64_t block = task % filterBlocks;
            const Planes products = multiply(
                patches.data + (first * channels), patches.stride, rows, channels,
                arrangedWeight.data_ptr<float>() + (block * channels * taps * filterBlock));
            for (int64_t i = 0; i < rows; ++i) {
                writeTile(products.data + (i * filterBlock), products.stride,
                          offsets.data_ptr<float>(), to, Corner::ofTile(start + first + i, to),
                          block * filterBlock);
            }
        });
    }
    return result;
}

} // namespace bitpress::winograd
