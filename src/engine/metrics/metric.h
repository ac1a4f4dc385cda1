#pragma once

#include "engine/core/message.h"
#include "engine/metrics/intervals.h"

#include <optional>

namespace bitpress {

struct Metric;

/// The quantity that an accuracy loss is measured in, such as top-1 points or output error.
struct Measure {
    /// The identifier in JSON.
    std::string name;
    /// For display, such as "points of top-1 lost".
    Message title;
    /// Whether it estimates the task's own metric without labels, and with less variance.
    bool isStandIn = false;
    /// Set if it is the loss in a metric of the user's; see user_metric.h.
    const Metric* users = nullptr;
    /// Whether it is a KL divergence between distributions over tokens.
    bool isDivergence = false;
};

/// A metric that a task is scored by. Each is a singleton, identified by its address.
struct Metric {
    /// The identifier in JSON.
    std::string name;
    Message title;
    /// True for a fraction, whose change is reported in hundredths. False for an error, whose
    /// change is reported relative to the reference's value.
    bool isShare = true;
    /// Set if it can be a task's main metric, and so decide a verdict.
    std::optional<Measure> loss;
    /// Decimals to show. If unset, a share is shown in percent, and an error to four digits.
    std::optional<int> decimals;
    /// Only for a metric without a confidence interval: its display text, with the value as %1.
    Message withoutInterval;
    /// Overrides the default heading of the plot of this metric's change.
    Message changeTitle;
    bool higherIsBetter = isShare;
    /// Only for an agreement between two models: its display text, with the value as %1.
    Message asAgreement;
    /// What a share is multiplied by wherever it is written: 100 for BLEU, as its field counts.
    double scale = 1;

    bool isUsers() const { return loss && loss->users != nullptr; }
};

struct Score {
    const Metric* metric = nullptr;
    Estimate estimate;
};

/// One model's task metrics, the main one first. Empty if they need labels and there are none.
using Scores = std::vector<Score>;

/// The one object for a number that the user's metric returns.
const Metric* usersMetric(const std::string& name, bool isShare, bool higherIsBetter);

/// The measures that the label-free proxy metrics report in; see proxy.h.
const Measure* estimatedAccuracy();
const Measure* outputError();

/// What a compressed model loses against the float one, on the same samples.
struct Loss {
    /// In points or percent, with the paired 95% interval.
    Estimate amount;
    const Measure* measure = outputError();

    /// For example "0.46 (-0.50 to 1.42) points of top-1 lost".
    Message text() const;
};

} // namespace bitpress
