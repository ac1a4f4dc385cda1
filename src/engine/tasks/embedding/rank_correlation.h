#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace bitpress {

/// Spearman's correlation of two series, in which ties get their mean rank.
class RankCorrelation {
public:
    RankCorrelation(std::vector<double> labels, std::vector<double> predictions);

    /// With each pair counted so many times. NaN if the labels are all equal, and 0 if the
    /// predictions are.
    double operator()(std::span<const int> counts) const;

private:
    struct Series {
        explicit Series(std::vector<double> given);
        /// Less the mean rank.
        std::vector<double> ranksFor(std::span<const int> counts) const;

        std::vector<double> values;
        std::vector<size_t> order;
    };

    Series m_labels;
    Series m_predictions;
};

} // namespace bitpress
