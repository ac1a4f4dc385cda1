#include "engine/reports/run_grid.h"

#include "engine/core/text.h"
#include "engine/export/summary.h"

namespace bitpress {
namespace {

enum Column { Name, State, Format, Size, Speed, Outcome, Accuracy, Sqnr, Remarks, ColumnCount };

Message schemesOf(const Recipe& recipe)
{
    std::set<Scheme> seen;
    Message text;
    for (const Target& target : recipe.targets) {
        if (seen.insert(target.scheme).second) {
            text = text.empty() ? describe(target.scheme)
                                : msg("%1, %2").with(text, describe(target.scheme));
        }
    }
    return text;
}

void fillIn(std::vector<Cell>& row, const Report& report)
{
    row[Size] = {Message::verbatim(formatBytes(report.sizeBytes)),
                 static_cast<double>(report.sizeBytes)};
    const auto [headline, figures] = summarize(report.verdict);
    row[Outcome] = {.text = headline, .detail = figures};
    row[Speed].detail = report.whyNoLatency;
    if (report.latency) {
        const double speedup = report.latency->speedup();
        row[Speed] = {Message::verbatim(Figure{formatFixed(speedup, 2) + "×"}), speedup};
    }
    if (report.evaluation) {
        const Quality& quality = report.evaluation->quality;
        row[Sqnr] = {msg("%1 dB").with(formatFixed(quality.sqnr.value, 1)), quality.sqnr.value};
        if (!quality.scores.empty()) {
            const auto& [metric, estimate] = quality.scores.front();
            row[Accuracy] = {msg("%1 %2").with(metric->title, formatScore(metric, estimate.value)),
                             estimate.value, Cell::Mark::None, summarize(quality).front().value};
        }
    }
    row[Remarks] = {summarize(report.layers).value};
}

} // namespace

Grid gridOf(const std::vector<Run>& runs)
{
    Grid grid{.columns = {{msg("Run")},
                          {msg("State")},
                          {msg("Format")},
                          {msg("Size")},
                          {msg("Speed"), msg("Over the float model's, on the same runtime")},
                          {msg("Verdict")},
                          {msg("Accuracy")},
                          {msg("SQNR")},
                          {msg("Layers")}}};
    for (const Run& run : runs) {
        std::vector<Cell>& row = grid.rows.emplace_back(ColumnCount);
        row[Name] = {.text = Message::verbatim(run.name),
                     .detail = Message::verbatim(run.options.destination.folder.string())};
        row[State] = {.text = describe(run.state),
                      .mark =
                          run.state == Run::State::Failed ? Cell::Mark::Worse : Cell::Mark::None,
                      .detail = run.failure};
        const BackendInfo& format = run.setup.backend->info();
        row[Format] = {Message::verbatim((format.ownExtension.empty() ? "." : "") + format.name)};
        row[Remarks] = {run.failure.empty() ? schemesOf(run.setup.recipe) : run.failure};
        if (run.report) {
            fillIn(row, *run.report);
        }
    }
    if (std::ranges::any_of(runs,
                            [&](auto& run) { return !run.setup.hasSameModel(runs[0].setup); })) {
        grid.columns.insert(grid.columns.begin() + State, {msg("Model")});
        for (size_t i = 0; i < runs.size(); ++i) {
            const std::string& source = runs[i].setup.source;
            grid.rows[i].insert(
                grid.rows[i].begin() + State,
                Cell{.text = Message::verbatim(fs::path(source).filename().string()),
                     .detail = Message::verbatim(source)});
        }
    }
    return grid;
}

} // namespace bitpress
