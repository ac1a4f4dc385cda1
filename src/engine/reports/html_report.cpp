// The PDF is printed from this page by Qt's rich text, so use only tables and simple styles.

#include "engine/core/installation.h"
#include "engine/core/text.h"
#include "engine/reports/comparison_charts.h"
#include "engine/reports/comparison_grids.h"
#include "engine/reports/differences.h"
#include "engine/reports/escaping.h"
#include "engine/reports/report_files.h"
#include "engine/reports/sample_pictures.h"

#include <format>

namespace bitpress {
namespace {

constexpr size_t mostRows = 40;
constexpr size_t mostSamples = 12;
constexpr size_t mostCurves = 9;
constexpr int64_t thumbnailSide = 112;

constexpr const char* head = R"(<!DOCTYPE html>
<html><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
body { font-family: sans-serif; color: #222222; background: #ffffff; max-width: 1280px; }
table { border-collapse: collapse; margin-bottom: 8px; }
th, td { padding: 3px 6px; border-bottom: 1px solid #dddddd; text-align: left; }
th { background: #f2f2f2; }
.figure { text-align: right; }
.aside { color: #666666; }
.better { background: #d9f0ea; }
.worse { background: #f9e0d0; }
.differs { background: #fbf0d5; }
</style>
)";

class Page {
public:
    explicit Page(const Message::Language& language) : m_language(language) {}

    const Message::Language& language() const { return m_language; }
    const std::string& html() const { return m_html; }
    void markup(const std::string& tags) { m_html += tags + "\n"; }

    void element(const char* tag, const Message& text, const std::string& style = "")
    {
        if (!text.empty()) {
            markup(std::format(R"(<{0} class="{1}">{2}</{0}>)", tag, style, escaped(text)));
        }
    }

    void section(const Grid& grid)
    {
        element("h2", grid.title);
        table(grid);
    }

    void table(const Grid& grid)
    {
        element("p", grid.caption, "aside");
        if (grid.rows.empty()) {
            return;
        }
        markup(R"(<table cellspacing="0"><thead><tr>)");
        for (size_t i = 0; i < grid.columns.size(); ++i) {
            const bool holdsFigures = std::ranges::any_of(
                grid.rows, [i](auto& row) { return row[i].number.has_value(); });
            cell("th", {grid.columns[i].title, holdsFigures ? std::optional(0.0) : std::nullopt,
                        Cell::Mark::None, grid.columns[i].detail});
        }
        markup("</tr></thead>");
        for (const std::vector<Cell>& row :
             std::span(grid.rows).first(std::min(mostRows, grid.rows.size()))) {
            markup("<tr>");
            for (const Cell& content : row) {
                cell("td", content);
            }
            markup("</tr>");
        }
        markup("</table>");
        if (grid.rows.size() > mostRows) {
            element("p",
                    msg("These are the first %1 of %2 rows; the JSON report has them all.")
                        .with(mostRows, grid.rows.size()),
                    "aside");
        }
    }

    void plot(const Chart& chart, SvgSize size)
    {
        const Svg svg = drawChart(chart, size, m_language);
        picture(dataAddress("image/svg+xml", svg.text), svg.size.width, svg.size.height,
                chart.title);
    }

    void drawing(const Svg& svg, int width, const Message& description)
    {
        picture(dataAddress("image/svg+xml", svg.text), width,
                svg.size.height * width / svg.size.width, description);
    }

    void photo(const Tensor& rgb, const Message& description)
    {
        const int64_t longer = std::max(rgb.shape()[0], rgb.shape()[1]);
        picture(dataAddress("image/png", pngOf(rgb)), rgb.shape()[1] * thumbnailSide / longer,
                rgb.shape()[0] * thumbnailSide / longer, description);
    }

private:
    std::string escaped(const Message& text) const { return escapedMarkup(text.text(m_language)); }

    void cell(const char* tag, const Cell& content)
    {
        static const std::map<Cell::Mark, std::string> styles{{Cell::Mark::None, ""},
                                                              {Cell::Mark::Better, "better"},
                                                              {Cell::Mark::Worse, "worse"},
                                                              {Cell::Mark::Differs, "differs"}};
        m_html += std::format(R"(<{0} class="{1} {2}" title="{3}">{4}</{0}>)", tag,
                              content.number ? "figure" : "", styles.at(content.mark),
                              escaped(content.detail), escaped(content.text));
    }

    void picture(const std::string& address, int64_t width, int64_t height,
                 const Message& description)
    {
        markup(std::format(R"(<img width="{}" height="{}" alt="{}" src="{}">)", width, height,
                           escaped(description), address));
    }

    const Message::Language& m_language;
    std::string m_html;
};

void addSample(Page& page, const ComparedSample& sample, const Comparison& comparison)
{
    const SampleView& view = sample.view;
    const Message name = Message::verbatim(fs::path(view.name).filename().string());
    page.element("h3", name);
    page.element("p", Message::verbatim(view.text.empty() ? join(view.tokens, " ") : view.text));
    page.markup(R"(<table cellspacing="0"><tr>)");
    const std::vector<Svg> panels = annotatedPhotos(sample, comparison, page.language());
    if (view.image && panels.empty()) {
        page.markup(R"(<td style="border-bottom: 0px">)");
        page.photo(*view.image, name);
        page.markup("</td>");
    }
    page.markup(R"(<td style="border-bottom: 0px">)");
    page.table(answersTo(sample, comparison));
    page.markup("</td></tr></table>" + markedAnswers(sample, comparison, page.language()) + "<p>");
    for (const Svg& panel : panels) {
        page.drawing(panel, panel.size.width * 2 / 3, name);
    }
    if (!view.waveform.empty()) {
        page.drawing(drawWaveform(view, {640, 110}, page.language()), 640, name);
    }
    const std::vector<Chart> curves = actionCurves(sample, comparison);
    for (const Chart& chart : std::span(curves).first(std::min(mostCurves, curves.size()))) {
        page.plot(chart, {320, 190});
    }
    page.markup("</p>");
    if (curves.size() > mostCurves) {
        page.element(
            "p", msg("These are the first %1 of %2 dimensions.").with(mostCurves, curves.size()),
            "aside");
    }
}

void addOverview(Page& page, const Comparison& comparison)
{
    page.table(overviewOf(comparison));
    page.markup("<p>");
    page.plot(accuracyAgainstSize(comparison), {490, 260});
    page.plot(accuracyAgainstLatency(comparison), {490, 260});
    if (const std::optional<Chart> scatter = predictedAgainstTrue(comparison, nullptr)) {
        page.plot(*scatter, {490, 400});
    }
    page.markup("</p>");
    for (const Notice& notice : comparison.notices) {
        page.element("p", notice.text,
                     notice.level == Notice::Level::Warning ? "differs" : "aside");
    }
    for (const ComparedModel& model : comparison.models) {
        if (!model.latency) {
            page.element("p", msg("%1 is not timed: %2.").with(model.label, model.whyNoLatency));
        }
    }
}

} // namespace

std::string htmlOf(const Comparison& comparison, const Message::Language& language)
{
    const std::vector<ComparedModel>& models = comparison.models;
    const Message title = msg("Comparison with %1").with(models.front().label);
    Page page(language);
    page.markup(head);
    page.element("title", title);
    page.markup("</head><body>");
    page.element("h1", title);
    addOverview(page, comparison);

    page.section(timeByKind(comparison));
    for (const Message& finding : speedFindings(comparison)) {
        page.element("p", finding);
    }
    page.section(timeByLayer(comparison));
    page.section(recipeDifferences(models));
    for (const ComparedModel& model : std::span(models).subspan(1)) {
        page.section(layerDifferences(models.front(), model));
    }
    const std::vector<ComparedSample>& samples = comparison.worstSamples;
    page.element("h2",
                 samples.empty() ? Message() : msg("The samples with the worst disagreement"));
    for (const ComparedSample& sample :
         std::span(samples).first(std::min(mostSamples, samples.size()))) {
        addSample(page, sample, comparison);
    }
    page.element("p", msg("Measured by Bitpress %1.").with(productVersion()), "aside");
    page.markup("</body></html>");
    return page.html();
}

} // namespace bitpress
