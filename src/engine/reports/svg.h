#pragma once

#include "engine/reports/grid.h"

namespace bitpress {

/// In pixels; the legend adds to the height.
struct SvgSize {
    int width = 0;
    int height = 0;
};

struct Svg {
    std::string text;
    SvgSize size;
};

Svg drawChart(const Chart& chart, SvgSize size, const Message::Language& language);

} // namespace bitpress
