#include "engine/reports/comparison_grids.h"

#include "engine/core/text.h"
#include "engine/export/summary.h"

#include <algorithm>

namespace bitpress {
namespace {

Cell figureCell(const Figure& figure, double number)
{
    return {Message::verbatim(figure), number};
}

Cell nameCell(const ComparedModel& model)
{
    return {.text = Message::verbatim(model.label), .detail = Message::verbatim(model.name)};
}

Cell notMeasured(const Message& why)
{
    return {.text = msg("not measured"), .detail = why};
}

Message withInterval(const Figure& value, const Figure& low, const Figure& high)
{
    return msg("%1 (%2 to %3)").with(value, low, high);
}

/// Marks better or worse only if the whole interval lies on one side of `neutral`.
Cell::Mark verdictOn(const Estimate& estimate, double neutral, bool higherIsBetter)
{
    if (estimate.low <= neutral && estimate.high >= neutral) {
        return Cell::Mark::None;
    }
    return (estimate.low > neutral) == higherIsBetter ? Cell::Mark::Better : Cell::Mark::Worse;
}

Cell bytesCell(int64_t bytes, std::optional<int64_t> reference)
{
    const auto number = static_cast<double>(bytes);
    return {reference.value_or(0) > 0
                ? msg("%1 (%2×)")
                      .with(formatBytes(bytes),
                            formatFixed(number / static_cast<double>(*reference), 2))
                : Message::verbatim(formatBytes(bytes)),
            number};
}

Cell sqnrCell(double sqnr)
{
    return {sqnr >= highestDecibels ? msg("identical") : msg("%1 dB").with(formatFixed(sqnr, 1)),
            sqnr};
}

/// Builds the overview a column at a time. A column is left out if `cellOf` returns an empty cell
/// for every model.
class OverviewBuilder {
public:
    using Maker = std::function<Cell(const ComparedModel&)>;

    explicit OverviewBuilder(const std::vector<ComparedModel>& models) : m_models(models)
    {
        m_grid.rows.resize(models.size());
    }

    void add(const Grid::Column& column, const Maker& cellOf, bool forReference = true)
    {
        std::vector<Cell> cells;
        cells.reserve(m_models.size());
        for (const ComparedModel& model : m_models) {
            cells.push_back(forReference || !cells.empty() ? cellOf(model) : Cell());
        }
        if (std::ranges::all_of(cells, &Message::empty, &Cell::text)) {
            return;
        }
        m_grid.columns.push_back(column);
        for (size_t i = 0; i < cells.size(); ++i) {
            m_grid.rows[i].push_back(cells[i]);
        }
    }

    Grid grid() const { return m_grid; }

private:
    const std::vector<ComparedModel>& m_models;
    Grid m_grid;
};

void addAnswerTimes(OverviewBuilder& builder)
{
    const auto rateCell = [](const std::optional<AnswerTime>& time) {
        return time ? figureCell(formatFixed(time->tokensPerSecond(), 1), time->tokensPerSecond())
                    : Cell();
    };
    builder.add({msg("First token"), msg("The median time from the prompt to the first token")},
                [](const ComparedModel& model) {
                    const std::optional<AnswerTime> time = model.latency.value_or(Latency()).answer;
                    return time ? Cell{msg("%1 ms").with(formatMilliseconds(time->firstToken)),
                                       time->firstToken}
                                : notMeasured(model.latency ? msg("it has no cache")
                                                            : model.whyNoLatency);
                });
    builder.add(
        {msg("Tokens/s"), msg("The median rate of the further tokens; the models take turns")},
        [&](const ComparedModel& model) {
            return rateCell(model.latency.value_or(Latency()).answer);
        });
    builder.add({msg("Float there"), msg("The reference's rate on this model's runtime")},
                [&](const ComparedModel& model) {
                    return rateCell(model.latency.value_or(Latency()).floatAnswer);
                });
}

void addCosts(OverviewBuilder& builder, const ComparedModel& reference)
{
    builder.add({msg("Size"), msg("Of the model's file, and over the reference's")},
                [&](const ComparedModel& model) {
                    return bytesCell(model.sizeBytes, &model == &reference
                                                          ? std::nullopt
                                                          : std::optional(reference.sizeBytes));
                });
    const auto timeOf = [](double Latency::* field) {
        return [field](const ComparedModel& model) {
            const double time = model.latency.value_or(Latency()).*field;
            return model.latency ? Cell{msg("%1 ms").with(formatMilliseconds(time)), time}
                                 : notMeasured(model.whyNoLatency);
        };
    };
    if (reference.latency && reference.latency->answer) {
        addAnswerTimes(builder);
    } else {
        builder.add({msg("Median"), msg("Of the time for one call; the models take turns")},
                    timeOf(&Latency::milliseconds));
        builder.add({msg("95th pct."), msg("The time that 95 of 100 calls keep to")},
                    timeOf(&Latency::percentile95Milliseconds));
        builder.add(
            {msg("Float there"), msg("The reference's median time on this model's runtime")},
            [](const ComparedModel& model) {
                const std::optional<double> time =
                    model.latency.value_or(Latency()).floatMilliseconds;
                return time ? Cell{msg("%1 ms").with(formatMilliseconds(*time)), time} : Cell();
            });
    }
    builder.add(
        {msg("Speed"), msg("The reference's time on the same runtime over its own, with the paired "
                           "95% interval")},
        [](const ComparedModel& model) {
            const Estimate ratio = model.speedup.value_or(Estimate());
            const Message text =
                withInterval({formatFixed(ratio.value, 2) + "×"}, formatFixed(ratio.low, 2),
                             formatFixed(ratio.high, 2));
            if (model.spansRuntimes) {
                return Cell{msg("%1, across runtimes").with(text), ratio.value};
            }
            return model.speedup ? Cell{text, ratio.value, verdictOn(ratio, 1, true)} : Cell();
        },
        false);
    builder.add({msg("Peak memory"), msg("What loading and running it adds to a fresh process")},
                [&](const ComparedModel& model) {
                    return model.peakMemoryBytes
                               ? bytesCell(*model.peakMemoryBytes, &model == &reference
                                                                       ? std::nullopt
                                                                       : reference.peakMemoryBytes)
                               : notMeasured(model.whyNoMemory);
                });
}

Cell changeCell(const ComparedModel& model)
{
    const Quality& quality = model.evaluation.quality;
    if (!quality.change) {
        return {};
    }
    const auto [value, low, high] = *quality.change;
    return {withInterval(formatPoints(value), formatPoints(low), formatPoints(high)), value,
            verdictOn(*quality.change, 0, quality.scores.at(0).metric->higherIsBetter)};
}

Cell scoreCell(const Scores& scores, const Metric* metric)
{
    const auto found = std::ranges::find(scores, metric->name,
                                         [](const Score& score) { return score.metric->name; });
    return found == scores.end()
               ? Cell()
               : figureCell(formatScore(metric, found->estimate.value), found->estimate.value);
}

void addQuality(OverviewBuilder& builder, const Comparison& comparison)
{
    const Scores& scores = comparison.models.front().evaluation.quality.scores;
    for (size_t i = 0; i < scores.size(); ++i) {
        const Metric* metric = scores[i].metric;
        builder.add({metric->title}, [=](const ComparedModel& model) {
            return scoreCell(model.evaluation.quality.scores, metric);
        });
        if (i == 0) {
            builder.add({metric->isShare ? msg("Change, points") : msg("Change, percent"),
                         msg("From the reference, with the paired 95% interval")},
                        changeCell, false);
        }
    }
    for (const auto& [name, metric] : agreements()) {
        builder.add(
            {metric->title, msg("Against the reference")},
            [metric](const ComparedModel& model) {
                return scoreCell(model.evaluation.quality.agreements, metric);
            },
            false);
    }
    builder.add(
        {msg("SQNR"), msg("The reference's outputs over the difference from them; more is better")},
        [](const ComparedModel& model) { return sqnrCell(model.evaluation.quality.sqnr.value); },
        false);
}

std::vector<const ComparedModel*> profiledOf(const Comparison& comparison, Grid& grid)
{
    std::vector<const ComparedModel*> profiled;
    for (const ComparedModel& model : comparison.models) {
        if (model.profile) {
            profiled.push_back(&model);
            grid.columns.push_back({Message::verbatim(model.label), Message::verbatim(model.name)});
        }
    }
    return profiled;
}

Cell timeCell(double milliseconds, const Profile& profile)
{
    const double percent = 100 * milliseconds / std::max(profile.milliseconds(), 1e-9);
    return milliseconds > 0
               ? Cell{msg("%1 ms, %2%").with(formatFixed(milliseconds, 3), formatFixed(percent, 0)),
                      milliseconds}
               : Cell{.number = 0};
}

} // namespace

Grid overviewOf(const Comparison& comparison)
{
    const ComparedModel& reference = comparison.models.front();
    OverviewBuilder builder(comparison.models);
    builder.add({msg("Model"), msg("The first is the reference")}, nameCell);
    addCosts(builder, reference);
    addQuality(builder, comparison);
    builder.add({msg("Runtime")}, [](const ComparedModel& model) {
        const auto& [quality, runtime, simulated] = model.evaluation;
        return Cell{simulated ? msg("%1, simulated").with(runtime) : Message::verbatim(runtime)};
    });

    Grid grid = builder.grid();
    const int64_t samples = reference.evaluation.quality.samples;
    grid.title = msg("Overview");
    grid.caption =
        msg("Against %1, on %2 samples of %3.", "Against %1, on %2 sample of %3.", samples)
            .with(reference.label, samples, comparison.samples.filename());
    const auto timed = std::ranges::find_if(
        comparison.models, [](const ComparedModel& model) { return model.latency.has_value(); });
    if (timed != comparison.models.end()) {
        const Latency& latency = *timed->latency;
        grid.caption = msg("%1 Timed over %2 calls at batch %3, on %4 threads.",
                           "%1 Timed over %2 calls at batch %3, on %4 thread.", latency.threads)
                           .with(grid.caption, latency.calls, latency.batchSize, latency.threads);
        if (!latency.device.empty()) {
            grid.caption = msg("%1 The device was %2.").with(grid.caption, latency.device);
        }
    }
    return grid;
}

Grid timeByKind(const Comparison& comparison)
{
    Grid grid{msg("Where the time goes"),
              msg("From the runtime's profiler, which adds some time of its own."),
              {{msg("Work")}}};
    const std::vector<const ComparedModel*> profiled = profiledOf(comparison, grid);
    for (const auto& [name, kind] : kernelKinds()) {
        std::vector<Cell>& row = grid.rows.emplace_back(1, Cell{describe(kind)});
        for (const ComparedModel* model : profiled) {
            row.push_back(timeCell(model->profile->milliseconds(kind), *model->profile));
        }
    }
    return grid;
}

Grid timeByLayer(const Comparison& comparison)
{
    Grid grid{
        msg("Time by layer"), msg("The slowest in the last model comes first."), {{msg("Module")}}};
    const std::vector<const ComparedModel*> profiled = profiledOf(comparison, grid);
    std::map<std::optional<std::string>, std::vector<Cell>> rows;
    for (size_t i = 0; i < profiled.size(); ++i) {
        const Profile& profile = *profiled[i]->profile;
        std::map<std::optional<std::string>, std::pair<double, std::set<std::string>>> sums;
        for (const KernelTime& kernel : profile.kernels) {
            sums[kernel.module].first += kernel.milliseconds;
            sums[kernel.module].second.insert(kernel.type);
        }
        for (const auto& [module, sum] : sums) {
            std::vector<Cell>& row = rows[module];
            row.resize(profiled.size() + 1, {.number = 0});
            row[0] = {module ? Message::verbatim(displayPath(*module))
                             : msg("(added by the runtime)")};
            row[i + 1] = timeCell(sum.first, profile);
            row[i + 1].detail = Message::verbatim(join({sum.second.begin(), sum.second.end()}));
        }
        for (const std::string& module : profile.floatFallbacks(profiled[i]->sizeBreakdown)) {
            Cell& cell = rows[module][i + 1];
            cell.text = msg("in float: %1").with(cell.text);
            cell.mark = Cell::Mark::Worse;
        }
    }
    for (const auto& [module, row] : rows) {
        grid.rows.push_back(row);
    }
    std::ranges::stable_sort(grid.rows, std::greater(),
                             [](const std::vector<Cell>& row) { return row.back().number; });
    return grid;
}

std::vector<Message> speedFindings(const Comparison& comparison)
{
    std::vector<Message> findings;
    for (const ComparedModel& model : comparison.models) {
        if (!model.profile) {
            findings.push_back(msg("%1 has no profile and no peak memory, because %2.")
                                   .with(model.label, model.whyNoProfile));
            continue;
        }
        Message all;
        for (const Message& finding : model.profile->explanations(model.sizeBreakdown)) {
            all = all.empty() ? finding : msg("%1 %2").with(all, finding);
        }
        if (!all.empty()) {
            findings.push_back(msg("%1: %2").with(model.label, all));
        }
    }
    return findings;
}

Grid answersTo(const ComparedSample& sample, const Comparison& comparison)
{
    Grid grid{.caption =
                  sample.view.label.empty() ? Message() : msg("Label: %1").with(sample.view.label),
              .columns = {{msg("Model")}, {msg("Answer")}, {msg("SQNR")}}};
    for (size_t i = 0; i < sample.answers.size(); ++i) {
        const Answer& answer = sample.answers[i];
        const bool isOwnMeasure = i == 0 && answer.isRelative;
        grid.rows.push_back({nameCell(comparison.models.at(i)),
                             {.text = isOwnMeasure ? msg("the reference") : answer.text,
                              .mark = answer.differs ? Cell::Mark::Differs : Cell::Mark::None},
                             i == 0 ? Cell() : sqnrCell(answer.sqnr)});
    }
    return grid;
}

} // namespace bitpress
