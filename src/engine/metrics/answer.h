#pragma once

#include "engine/core/message.h"
#include "engine/metrics/ground_truth.h"

#include <algorithm>

namespace bitpress {

/// One output of a policy for one sample, in physical units.
struct ActionChunk {
    std::string name;
    /// Their names.
    std::vector<std::string> dimensions;
    /// [steps, dimensions]
    std::vector<float> values;
};

/// What a model says about one sample.
struct Answer {
    /// "tabby (81%)"
    Message text;
    /// Whether its top class, at any token, is another than the reference's.
    bool differs = false;
    /// Against the reference, in decibels.
    double sqnr = 0;
    /// Ranks the samples. For a classifier the share of probability that has moved, plus 1 if the
    /// answer differs; for a policy the mean error of the actions; else the relative error.
    double disagreement = 0;
    std::vector<ActionChunk> actions;
};

/// One sample's share of two models' outputs.
struct SampleOutputs {
    struct Pair {
        std::span<const float> expected;
        std::span<const float> actual;
    };

    /// Its place in the batch.
    int64_t sample = 0;
    /// Of the whole batch.
    const std::vector<Tensor>& reference;
    const std::vector<Tensor>& outputs;
    /// Its rows of the first output: one, or one for each real token.
    std::vector<Pair> rows;

    /// The rows whose top class is another than the reference's.
    int64_t changedRows() const
    {
        return std::ranges::count_if(
            rows, [](const Pair& row) { return topClass(row.expected) != topClass(row.actual); });
    }
};

} // namespace bitpress
