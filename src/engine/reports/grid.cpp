#include "engine/reports/grid.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace bitpress {
namespace {

Chart::Range around(const Chart& chart, double ChartPoint::* from, double ChartPoint::* to)
{
    Chart::Range range{HUGE_VAL, -HUGE_VAL};
    for (const Series& series : chart.series) {
        for (const ChartPoint& point : series.points) {
            range = {std::min(range.low, point.*from), std::max(range.high, point.*to)};
        }
    }
    if (range.low > range.high) {
        return {};
    }
    const double margin = range.high > range.low ? (range.high - range.low) * 0.08
                                                 : std::max(std::abs(range.high) * 0.05, 0.5);
    return {range.low - margin, range.high + margin};
}

} // namespace

Chart::Range Chart::xRange() const
{
    const Range range = around(*this, &ChartPoint::x, &ChartPoint::x);
    // Sizes and times start at zero, so that ratios show.
    return joined || isScatter ? range : Range{0, range.high * 1.05};
}

Chart::Range Chart::yRange() const
{
    return around(*this, &ChartPoint::low, &ChartPoint::high);
}

const char* colourOfStyle(int style)
{
    static constexpr std::array colours{"#0072B2", "#E69F00", "#009E73",
                                        "#CC79A7", "#56B4E9", "#D55E00"};
    return style < 0 ? "#888888" : colours[style % colours.size()];
}

} // namespace bitpress
