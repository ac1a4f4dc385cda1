#pragma once

// Tables and plots as data, which the window and every kind of report draw in their own way.

#include "engine/core/message.h"

#include <optional>

namespace bitpress {

struct Cell {
    enum class Mark { None, Better, Worse, Differs };

    Message text;
    /// The sort key of a numeric cell.
    std::optional<double> number;
    Mark mark = Mark::None;
    /// For a tooltip.
    Message detail;
};

struct Grid {
    struct Column {
        Message title;
        Message detail;
    };

    Message title;
    Message caption;
    std::vector<Column> columns;
    std::vector<std::vector<Cell>> rows;
};

struct ChartPoint {
    double x = 0;
    double y = 0;
    /// The 95% interval of y; both equal y if there is none.
    double low = 0;
    double high = 0;
};

struct Series {
    Message name;
    /// The model's index, which selects the colour and marker. Negative for ground truth, which is
    /// drawn grey and dashed.
    int style = 0;
    std::vector<ChartPoint> points;
};

struct Chart {
    struct Range {
        double low = 0;
        double high = 1;
    };

    Message title;
    Message xLabel;
    Message yLabel;
    /// Whether the points form a curve over steps, and are joined by lines.
    bool joined = false;
    std::vector<Series> series;
    /// Whether the points are many samples, drawn small and around the line y = x.
    bool isScatter = false;
    /// Where to draw a vertical line.
    std::optional<double> markedX;

    /// The axis ranges, with a margin around the points.
    Range xRange() const;
    Range yRange() const;
};

/// A hex colour such as "#0072B2", from Okabe and Ito's colour-blind-safe palette.
const char* colourOfStyle(int style);

} // namespace bitpress
