// torchvision's operators for detection, which are not part of LibTorch. Boxes are x1, y1, x2, y2.

#include "engine/runtime/aten.h"
#include "engine/runtime/kernel.h"

#include <ATen/ops/stack.h>

#include <algorithm>
#include <cmath>

namespace bitpress {
namespace {

/// A region's samples are bounded, since a box that is not finite would ask for endless ones.
constexpr float mostSamplesInBin = 4096;

/// The rows of a [count, width] tensor, as one list of floats.
std::vector<float> boxValues(const c10::IValue& boxes, int64_t width)
{
    const at::Tensor floats = boxes.toTensor().detach().to(at::kFloat).contiguous();
    TORCH_CHECK(floats.dim() == 2 && floats.size(1) == width, "a box has ", width, " numbers");
    return {floats.data_ptr<float>(), floats.data_ptr<float>() + floats.numel()};
}

float intersectionOverUnion(const float* a, const float* b)
{
    const auto overlap = [&](int axis) {
        return std::max(std::min(a[axis + 2], b[axis + 2]) - std::max(a[axis], b[axis]), 0.0F);
    };
    const auto area = [](const float* box) { return (box[2] - box[0]) * (box[3] - box[1]); };
    const float shared = overlap(0) * overlap(1);
    return shared / (area(a) + area(b) - shared);
}

/// (dets, scores, iou_threshold) gives the indices of the boxes to keep, the best first.
Values nonMaximumSuppression(const Values& arguments, const Job& job)
{
    const std::vector<float> boxes = boxValues(arguments.at(0), 4);
    const at::Tensor scores = arguments.at(1).toTensor();
    TORCH_CHECK(scores.dim() == 1 && scores.size(0) * 4 == std::ssize(boxes),
                "each box has one score");
    const double threshold = arguments.at(2).toScalar().toDouble();
    const Tensor order = fromAten(scores.argsort(/*stable=*/true, 0, /*descending=*/true));
    std::vector<int64_t> kept;
    for (const int64_t candidate : order.values<int64_t>()) {
        job.checkStop();
        if (std::ranges::none_of(kept, [&](int64_t better) {
                return intersectionOverUnion(&boxes[4 * better], &boxes[4 * candidate]) > threshold;
            })) {
            kept.push_back(candidate);
        }
    }
    return {toAten(Tensor::of(kept))};
}

/// How RoI Align's bins read one axis of the map. Bilinear sampling is separable, so a region is
/// two matrix products.
struct BinWeights {
    int64_t first = 0;
    at::Tensor matrix; ///< [bins, pixels from `first` on]
};

BinWeights binWeights(float start, float extent, int64_t bins, int64_t samplingRatio,
                      int64_t length)
{
    const float binSize = extent / static_cast<float>(bins);
    const float samples =
        std::fmin(samplingRatio > 0 ? static_cast<float>(samplingRatio) : std::ceil(binSize),
                  mostSamplesInBin);
    const auto end = static_cast<float>(length);
    const Tensor weights(DType::Float32, {bins, length});
    int64_t first = length - 1;
    int64_t last = 0;
    for (int64_t bin = 0; bin < bins; ++bin) {
        for (int sample = 0; static_cast<float>(sample) < samples; ++sample) {
            const float place = start + (static_cast<float>(bin) * binSize) +
                                ((static_cast<float>(sample) + 0.5F) * binSize / samples);
            if (place >= -1 && place <= end) {
                const float inside = std::clamp(place, 0.0F, end - 1);
                const auto low = static_cast<int64_t>(inside);
                const int64_t high = std::min(low + 1, length - 1);
                const float share = inside - static_cast<float>(low);
                weights.values<float>()[(bin * length) + low] += (1 - share) / samples;
                weights.values<float>()[(bin * length) + high] += share / samples;
                first = std::min(first, low);
                last = std::max(last, high);
            }
        }
    }
    return {first, toAten(weights).slice(1, first, std::max(first, last) + 1)};
}

/// Calls `pool` with each region's map and scaled box. The arguments start with (input, rois,
/// spatial_scale, pooled_height, pooled_width); a region is an index into the batch, and a box.
at::Tensor poolRegions(const Values& arguments, const Job& job,
                       const std::function<at::Tensor(const at::Tensor&, const float*)>& pool)
{
    const at::Tensor maps = arguments.at(0).toTensor();
    TORCH_CHECK(maps.dim() == 4 && maps.size(2) > 0 && maps.size(3) > 0, "the input is no map");
    std::vector<float> regions = boxValues(arguments.at(1), 5);
    std::vector<at::Tensor> pooled;
    for (size_t start = 0; start < regions.size(); start += 5) {
        job.checkStop();
        for (float& corner : std::span(regions).subspan(start + 1, 4)) {
            corner *= arguments.at(2).toScalar().toFloat();
        }
        pooled.push_back(pool(maps[std::lround(regions[start])], &regions[start + 1]));
    }
    return pooled.empty()
               ? maps.new_zeros({0, maps.size(1), arguments.at(3).toInt(), arguments.at(4).toInt()})
               : at::stack(pooled);
}

/// The further arguments are sampling_ratio and aligned.
Values alignRegions(const Values& arguments, const Job& job)
{
    const bool isAligned = arguments.at(6).toBool();
    return {poolRegions(arguments, job, [&](const at::Tensor& map, const float* box) {
        const auto along = [&](int axis) {
            const float extent = box[axis + 2] - box[axis];
            return binWeights(
                box[axis] - (isAligned ? 0.5F : 0), isAligned ? extent : std::max(extent, 1.0F),
                arguments[4 - axis].toInt(), arguments[5].toInt(), map.size(2 - axis));
        };
        const auto [left, columns] = along(0);
        const auto [top, rows] = along(1);
        const at::Tensor crop = map.narrow(1, top, rows.size(1)).narrow(2, left, columns.size(1));
        return rows.to(map.dtype()).matmul(crop.matmul(columns.t().to(map.dtype())));
    })};
}

/// The maximum of each bin along `axis` of a map, or 0 for a bin outside it.
at::Tensor binMaxima(const at::Tensor& map, int64_t axis, float from, float to, int64_t bins)
{
    const float start = std::round(from);
    const float binSize = std::fmax(std::round(to) - start + 1, 1.0F) / static_cast<float>(bins);
    const auto inside = [&](float place) {
        const auto length = static_cast<float>(map.size(axis));
        return static_cast<int64_t>(std::fmin(std::fmax(start + place, 0.0F), length));
    };
    std::vector<at::Tensor> maxima;
    for (int64_t bin = 0; bin < bins; ++bin) {
        const int64_t first = inside(std::floor(static_cast<float>(bin) * binSize));
        const int64_t end = inside(std::ceil(static_cast<float>(bin + 1) * binSize));
        const at::Tensor part = map.slice(axis, first, end);
        maxima.push_back(end > first ? part.amax(axis) : part.sum(axis));
    }
    return at::stack(maxima, axis);
}

/// Leaves out the second result, which serves only torchvision's backward pass.
Values maxPoolRegions(const Values& arguments, const Job& job)
{
    return {poolRegions(arguments, job, [&](const at::Tensor& map, const float* box) {
        return binMaxima(binMaxima(map, 1, box[1], box[3], arguments.at(3).toInt()), 2, box[0],
                         box[2], arguments.at(4).toInt());
    })};
}

} // namespace

Builtins visionOperators()
{
    return {{"torchvision.nms.default", [](const Node&) { return nonMaximumSuppression; }},
            {"torchvision.roi_align.default", [](const Node&) { return alignRegions; }},
            {"torchvision.roi_pool.default", [](const Node&) { return maxPoolRegions; }}};
}

} // namespace bitpress
