#include "engine/tasks/embedding/rank_correlation.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace bitpress {

RankCorrelation::Series::Series(std::vector<double> given)
    : values(std::move(given)), order(values.size())
{
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [this](size_t i) { return values[i]; });
}

std::vector<double> RankCorrelation::Series::ranksFor(std::span<const int> counts) const
{
    std::vector<double> ranks(values.size());
    double below = -std::accumulate(counts.begin(), counts.end(), 0.0) / 2;
    for (size_t start = 0, end = 0; start < order.size(); start = end) {
        double tied = 0;
        for (; end < order.size() && values[order[end]] == values[order[start]]; ++end) {
            tied += counts[order[end]];
        }
        for (size_t i = start; i < end; ++i) {
            ranks[order[i]] = below + (tied / 2);
        }
        below += tied;
    }
    return ranks;
}

RankCorrelation::RankCorrelation(std::vector<double> labels, std::vector<double> predictions)
    : m_labels(std::move(labels)), m_predictions(std::move(predictions))
{
}

double RankCorrelation::operator()(std::span<const int> counts) const
{
    const std::vector<double> labels = m_labels.ranksFor(counts);
    const std::vector<double> predictions = m_predictions.ranksFor(counts);
    double product = 0;
    double labelSquares = 0;
    double predictionSquares = 0;
    for (size_t i = 0; i < counts.size(); ++i) {
        product += counts[i] * labels[i] * predictions[i];
        labelSquares += counts[i] * labels[i] * labels[i];
        predictionSquares += counts[i] * predictions[i] * predictions[i];
    }
    if (labelSquares == 0) {
        return NAN;
    }
    return predictionSquares == 0 ? 0 : product / std::sqrt(labelSquares * predictionSquares);
}

} // namespace bitpress
