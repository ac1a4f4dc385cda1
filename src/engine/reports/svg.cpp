#include "engine/reports/svg.h"

#include "engine/reports/escaping.h"

#include <array>
#include <cmath>
#include <format>

namespace bitpress {
namespace {

// In pixels.
constexpr double leftMargin = 62;
constexpr double rightMargin = 14;
constexpr double topMargin = 28;
constexpr double bottomMargin = 40;
constexpr int legendLine = 16;

/// About five round tick values, at least `smallestStep` apart.
std::vector<double> ticksIn(const Chart::Range& range, double smallestStep)
{
    const double rough = std::max((range.high - range.low) / 6, smallestStep);
    const double power = std::pow(10, std::floor(std::log10(rough)));
    const double step = power * (rough > 5 * power   ? 10
                                 : rough > 2 * power ? 5
                                 : rough > power     ? 2
                                                     : 1);
    std::vector<double> ticks;
    const double first = std::ceil(range.low / step);
    for (int i = 0; i < 12 && (first + i) * step <= range.high; ++i) {
        ticks.push_back(((first + i) * step) + 0.0); // never -0
    }
    return ticks;
}

class Drawing {
public:
    Drawing(const Chart& chart, SvgSize size, const Message::Language& language)
        : m_chart(chart), m_language(language), m_right(size.width - rightMargin),
          m_bottom(size.height - bottomMargin), m_across(chart.xRange()), m_up(chart.yRange())
    {
    }

    std::string draw()
    {
        label(4, 16, m_chart.title, R"(font-weight="bold" font-size="13")");
        drawAxes();
        if (m_chart.isScatter) {
            const double low = std::max(m_across.low, m_up.low);
            const double high = std::max(std::min(m_across.high, m_up.high), low);
            line(x(low), y(low), x(high), y(high), "#999999");
        }
        double legend = m_bottom + bottomMargin + 8;
        for (const Series& series : m_chart.series) {
            drawSeries(series);
            marker(leftMargin, legend - 4, series.style, 1);
            label(leftMargin + 12, legend, series.name);
            legend += legendLine;
        }
        return m_body;
    }

private:
    double x(double value) const
    {
        return std::lerp(leftMargin, m_right,
                         (value - m_across.low) / (m_across.high - m_across.low));
    }

    double y(double value) const
    {
        return std::lerp(m_bottom, topMargin, (value - m_up.low) / (m_up.high - m_up.low));
    }

    void line(double x1, double y1, double x2, double y2, const char* colour)
    {
        m_body += std::format(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" stroke="{}"/>)", x1, y1, x2,
                              y2, colour);
    }

    void label(double left, double baseline, const Message& text,
               const std::string& attributes = "")
    {
        m_body += std::format(R"(<text x="{:.1f}" y="{:.1f}" {}>{}</text>)", left, baseline,
                              attributes, escapedMarkup(text.text(m_language)));
    }

    void marker(double left, double top, int style, double scale)
    {
        static constexpr std::array shapes{"M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
                                           "M-4.5-4.5h9v9h-9z", "M0-6l6 10h-12z",
                                           "M0-6l6 6l-6 6l-6-6z", "M0 6l6-10h-12z"};
        m_body += std::format(
            R"svg(<path transform="translate({:.1f} {:.1f}) scale({})" d="{}" fill="{}"/>)svg",
            left, top, scale, shapes[std::max(style, 0) % shapes.size()], colourOfStyle(style));
    }

    void drawAxes()
    {
        const std::string centred = R"(text-anchor="middle")";
        const auto figure = [](double value) {
            return Message::verbatim(Figure{std::format("{:.6g}", value)});
        };
        for (const double tick : ticksIn(m_up, 0)) {
            line(leftMargin, y(tick), m_right, y(tick), "#e6e6e6");
            label(leftMargin - 5, y(tick) + 4, figure(tick), R"(text-anchor="end")");
        }
        for (const double tick : ticksIn(m_across, m_chart.joined ? 1 : 0)) {
            line(x(tick), m_bottom, x(tick), m_bottom + 3, "#999999");
            label(x(tick), m_bottom + 15, figure(tick), centred);
        }
        line(leftMargin, m_bottom, m_right, m_bottom, "#999999");
        line(leftMargin, m_bottom, leftMargin, topMargin, "#999999");
        label((leftMargin + m_right) / 2, m_bottom + 31, m_chart.xLabel, centred);
        label(-(topMargin + m_bottom) / 2, 13, m_chart.yLabel,
              centred + R"svg( transform="rotate(-90)")svg");
    }

    void drawSeries(const Series& series)
    {
        std::string path;
        for (const ChartPoint& point : series.points) {
            path +=
                std::format("{}{:.1f} {:.1f}", path.empty() ? 'M' : 'L', x(point.x), y(point.y));
            line(x(point.x), y(point.low), x(point.x), y(point.high), colourOfStyle(series.style));
            marker(x(point.x), y(point.y), series.style,
                   m_chart.joined || m_chart.isScatter ? 0.5 : 1);
        }
        if (m_chart.joined && !path.empty()) {
            m_body += std::format(R"(<path d="{}" fill="none" stroke="{}" stroke-width="1.5" {}/>)",
                                  path, colourOfStyle(series.style),
                                  series.style < 0 ? R"(stroke-dasharray="4 3")" : "");
        }
    }

    const Chart& m_chart;
    const Message::Language& m_language;
    double m_right;
    double m_bottom;
    Chart::Range m_across;
    Chart::Range m_up;
    std::string m_body;
};

} // namespace

Svg drawChart(const Chart& chart, SvgSize size, const Message::Language& language)
{
    const std::string body = Drawing(chart, size, language).draw();
    size.height += legendLine * static_cast<int>(chart.series.size());
    return {
        std::format(
            R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" )"
            R"(viewBox="0 0 {0} {1}" font-family="sans-serif" font-size="11" fill="#333333">{2}</svg>)",
            size.width, size.height, body),
        size};
}

} // namespace bitpress
