#pragma once

#include "engine/core/message.h"
#include "engine/metrics/intervals.h"

#include <optional>

namespace bitpress {

/// What a point of loss is.
struct Measure {
    /// In JSON.
    std::string name;
    /// "points of top-1 lost"
    Message title;
};

/// A figure that a task is scored by. Each is one object, which is passed round by its address.
struct Metric {
    /// In JSON.
    std::string name;
    Message title;
    /// Whether it runs from 0 to 1, higher is better, and it is shown in percent. Otherwise it is
    /// an error, and a change in it counts as a share of the reference's.
    bool isShare = true;
    /// Set if it can be a task's main metric, and so decide a verdict.
    std::optional<Measure> loss;
    /// For one that is no share; nothing for four significant digits.
    std::optional<int> decimals;
    /// For one that has no confidence interval: the sentence that shows its value, as %1.
    Message withoutInterval;
    /// The heading of a plot of its change, if the title would not do there.
    Message changeTitle;
};

struct Score {
    const Metric* metric = nullptr;
    Estimate estimate;
};

/// A model's own figures on its task, the main one first. Empty if they need labels and there are
/// none.
using Scores = std::vector<Score>;

/// These two stand in for labels; see proxy.h.
const Measure* estimatedAccuracy();
const Measure* outputError();

/// What a compressed model loses against the float one, on the same samples.
struct Loss {
    /// In points or percent, with the paired 95% interval.
    Estimate amount;
    const Measure* measure = outputError();

    /// "0.46 (-0.50 to 1.42) points of top-1 lost"
    Message text() const;
};

} // namespace bitpress
