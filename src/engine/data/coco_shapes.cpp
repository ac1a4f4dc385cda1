#include "engine/data/coco_shapes.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace bitpress {
namespace {

/// COCO traces outlines on a grid this many times finer than the pixels.
constexpr int64_t fineness = 5;
constexpr double farthestCorner = 1e5;

/// Each run takes five bits from each of its characters, with a sixth that says whether more
/// follow. From the fourth run on, it is the difference from the one two before.
std::vector<int64_t> unpackRuns(const std::string& packed)
{
    std::vector<int64_t> runs;
    int64_t run = 0;
    int shift = 0;
    for (const char character : packed) {
        const int64_t bits = character - '0';
        if (bits < 0 || bits > 63 || shift > 30) {
            throw std::out_of_range("its run lengths are damaged");
        }
        run |= (bits & 31) << shift;
        shift += 5;
        if ((bits & 32) == 0) {
            run -= (bits & 16) != 0 ? int64_t{1} << shift : 0;
            runs.push_back(run + (runs.size() > 2 ? runs[runs.size() - 2] : 0));
            run = 0;
            shift = 0;
        }
    }
    return runs;
}

struct FinePoint {
    int64_t x = 0;
    int64_t y = 0;
};

/// The grid point at `step` of a walk from `from` to `to` along the longer of the two axes.
FinePoint pointOnEdge(FinePoint from, FinePoint to, int64_t step)
{
    const bool isFlat = std::abs(to.x - from.x) >= std::abs(to.y - from.y);
    const int64_t steps = std::abs(isFlat ? to.x - from.x : to.y - from.y);
    if (isFlat ? from.x > to.x : from.y > to.y) { // an edge rounds alike in both directions
        std::swap(from, to);
        step = steps - step;
    }
    const auto across = [&](int64_t start, int64_t end) {
        const double slope = static_cast<double>(end - start) / static_cast<double>(steps);
        const double shifted =
            static_cast<double>(start) + (slope * static_cast<double>(step)) + 0.5;
        return static_cast<int64_t>(shifted);
    };
    return isFlat ? FinePoint{from.x + step, across(from.y, to.y)}
                  : FinePoint{across(from.x, to.x), from.y + step};
}

/// The places, counted down the columns, where the outline crosses the middle of a column.
std::vector<int64_t> crossingsOf(const std::vector<int32_t>& polygon, int64_t height, int64_t width)
{
    std::vector<int64_t> crossings;
    FinePoint from{polygon[polygon.size() - 2], polygon.back()};
    FinePoint last = from;
    for (size_t corner = 0; corner < polygon.size(); corner += 2) {
        const FinePoint to{polygon[corner], polygon[corner + 1]};
        const int64_t steps = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
        for (int64_t step = 0; step <= steps && steps > 0; ++step) {
            const FinePoint point = pointOnEdge(from, to, step);
            const int64_t left = point.x < last.x ? point.x : point.x - 1;
            if (point.x != last.x && left % fineness == fineness / 2 && left / fineness < width) {
                const double row =
                    ((static_cast<double>(std::min(point.y, last.y)) + 0.5) / fineness) - 0.5;
                crossings.push_back((left / fineness * height) +
                                    std::clamp<int64_t>(std::llround(std::ceil(row)), 0, height));
            }
            last = point;
        }
        from = to;
    }
    std::ranges::sort(crossings);
    return crossings;
}

} // namespace

CocoShape::CocoShape(const Json& segmentation)
{
    if (segmentation.is_object()) {
        const Json& counts = segmentation.at("counts");
        if (counts.is_string()) {
            m_runs = unpackRuns(counts);
        } else {
            std::ranges::transform(counts, std::back_inserter(m_runs), wholeNumberOf);
        }
        return;
    }
    for (const Json& corners : segmentation) {
        std::vector<int32_t> polygon;
        for (const double place : corners) {
            if (!(std::abs(place) <= farthestCorner)) {
                throw std::out_of_range("a corner lies far outside any photo");
            }
            const double shifted = (fineness * place) + 0.5;
            polygon.push_back(static_cast<int32_t>(shifted));
        }
        polygon.resize(polygon.size() / 2 * 2);
        if (!polygon.empty()) {
            m_polygons.push_back(std::move(polygon));
        }
    }
}

void CocoShape::paint(const Tensor& mask, int32_t value) const
{
    const int64_t height = mask.shape()[0];
    const int64_t width = mask.shape()[1];
    const std::span<int32_t> pixels = mask.values<int32_t>();
    const auto fillBetween = [&](const std::vector<int64_t>& edges) {
        for (size_t i = 0; i < edges.size(); i += 2) {
            const int64_t end = i + 1 < edges.size() ? edges[i + 1] : height * width;
            for (int64_t at = edges[i]; at < end; ++at) {
                pixels[(at % height * width) + (at / height)] = value;
            }
        }
    };
    for (const std::vector<int32_t>& polygon : m_polygons) {
        fillBetween(crossingsOf(polygon, height, width));
    }
    std::vector<int64_t> edges;
    for (const int64_t run : m_runs) {
        const int64_t start = edges.empty() ? 0 : edges.back();
        edges.push_back(start + std::clamp<int64_t>(run, 0, (height * width) - start));
    }
    fillBetween(edges);
}

} // namespace bitpress
