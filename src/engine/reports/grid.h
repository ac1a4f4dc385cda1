#pragma once

// Tables and plots as data, which the window and every kind of report draw in their own way.

#include "engine/core/message.h"

#include <optional>

namespace bitpress {

struct Cell {
    enum class Mark { None, Better, Worse, Differs };

    Message text;
    /// What it sorts by, if it is a figure.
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
    /// Of y's 95% interval; both equal y if it has none.
    double low = 0;
    double high = 0;
};

struct Series {
    Message name;
    /// Its model's position, which chooses its colour and marker. Negative for the truth, which is
    /// grey and dashed.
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
    /// Whether the points are steps, joined by lines.
    bool joined = false;
    std::vector<Series> series;

    /// With some room round the points.
    Range xRange() const;
    Range yRange() const;
};

/// "#0072B2": from Okabe and Ito's palette, which colour-blind people can tell apart.
const char* colourOfStyle(int style);

} // namespace bitpress
