#include "engine/reports/comparison_charts.h"

#include "engine/export/summary.h"

#include <cmath>

namespace bitpress {
namespace {

std::pair<Message, Estimate> accuracyOf(const Quality& quality)
{
    const bool isLabelled = !quality.scores.empty() && quality.scores.front().metric->loss;
    if (const Scores& scores = isLabelled ? quality.scores : quality.agreements; !scores.empty()) {
        const auto& [metric, estimate] = scores.front();
        return metric->isShare && !metric->decimals
                   ? std::pair(msg("%1, percent").with(metric->title), inPercent(estimate))
                   : std::pair(metric->title, estimate);
    }
    return {msg("%1, percent").with(msg("Error")),
            inPercent({relativeError(quality.sqnr.value), relativeError(quality.sqnr.high),
                       relativeError(quality.sqnr.low)})};
}

Chart withAccuracies(Chart chart, const Comparison& comparison,
                     const std::function<double(const ComparedModel&)>& xOf)
{
    for (size_t i = 0; i < comparison.models.size(); ++i) {
        const ComparedModel& model = comparison.models[i];
        const auto [label, y] = accuracyOf(model.evaluation.quality);
        chart.yLabel = label;
        if (const double x = xOf(model); std::isfinite(x + y.value)) {
            const bool bounded = std::isfinite(y.low + y.high);
            chart.series.push_back(
                {Message::verbatim(model.label),
                 static_cast<int>(i),
                 {{x, y.value, bounded ? y.low : y.value, bounded ? y.high : y.value}}});
        }
    }
    return chart;
}

std::vector<ChartPoint> curveOf(const ActionChunk& chunk, size_t dimension)
{
    std::vector<ChartPoint> points;
    const size_t stride = chunk.dimensions.size();
    for (size_t step = 0; (step * stride) + dimension < chunk.values.size(); ++step) {
        if (const double value = chunk.values[(step * stride) + dimension]; std::isfinite(value)) {
            points.push_back({static_cast<double>(step + 1), value, value, value});
        }
    }
    return points;
}

} // namespace

Chart accuracyAgainstSize(const Comparison& comparison)
{
    return withAccuracies(
        {msg("Accuracy against size"), msg("size, MB")}, comparison,
        [](const ComparedModel& model) { return static_cast<double>(model.sizeBytes) / 1e6; });
}

Chart accuracyAgainstLatency(const Comparison& comparison)
{
    return withAccuracies({msg("Accuracy against latency"), msg("median latency, ms")}, comparison,
                          [](const ComparedModel& model) {
                              return model.latency ? model.latency->milliseconds : NAN;
                          });
}

std::optional<Chart> predictedAgainstTrue(const Comparison& comparison,
                                          const ComparedSample* marked)
{
    if (comparison.predictions.empty()) {
        return std::nullopt;
    }
    const bool isLabelled = comparison.predictions.front().label.has_value();
    Chart chart{isLabelled ? msg("Predicted against true values")
                           : msg("Predictions against the reference's"),
                isLabelled ? msg("true value") : msg("the reference's prediction"),
                msg("prediction")};
    chart.isScatter = true;
    for (size_t i = isLabelled ? 0 : 1; i < comparison.models.size(); ++i) {
        Series& series = chart.series.emplace_back(Message::verbatim(comparison.models[i].label),
                                                   static_cast<int>(i));
        for (const auto& [label, values] : comparison.predictions) {
            if (const double x = label.value_or(values[0]); std::isfinite(x + values[i])) {
                series.points.push_back({x, values[i], values[i], values[i]});
            }
        }
    }
    if (marked != nullptr && !marked->answers[0].values.empty()) {
        const std::vector<double>& labels = marked->view.annotation.values;
        if (labels.empty() != isLabelled) {
            chart.markedX = isLabelled ? labels[0] : marked->answers[0].values[0];
        }
    }
    return chart;
}

std::vector<Chart> actionCurves(const ComparedSample& sample, const Comparison& comparison)
{
    std::vector<Chart> charts;
    const std::vector<ActionChunk>& actions = sample.answers.at(0).actions;
    for (size_t key = 0; key < actions.size(); ++key) {
        for (size_t dimension = 0; dimension < actions[key].dimensions.size(); ++dimension) {
            Chart chart{msg("%1: %2").with(actions[key].name, actions[key].dimensions[dimension]),
                        msg("step in the chunk"), msg("physical units"), true};
            for (const ActionChunk& chunk : sample.demonstrated) {
                if (chunk.name == actions[key].name) {
                    chart.series.push_back({msg("demonstrated"), -1, curveOf(chunk, dimension)});
                }
            }
            for (size_t i = 0; i < sample.answers.size(); ++i) {
                chart.series.push_back({Message::verbatim(comparison.models.at(i).label),
                                        static_cast<int>(i),
                                        curveOf(sample.answers[i].actions.at(key), dimension)});
            }
            charts.push_back(std::move(chart));
        }
    }
    return charts;
}

} // namespace bitpress
