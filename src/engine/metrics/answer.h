#pragma once

#include "engine/core/message.h"
#include "engine/metrics/ground_truth.h"

#include <algorithm>

namespace bitpress {

/// One output of a policy for one sample, in physical units.
struct ActionChunk {
    std::string name;
    /// The name of each action dimension.
    std::vector<std::string> dimensions;
    /// [steps, dimensions]
    std::vector<float> values;
};

/// A model's prediction for one sample.
struct Answer {
    /// For display, such as "tabby (81%)".
    Message text;
    /// Whether the top class differs from the reference's, at any token.
    bool differs = false;
    /// Against the reference, in decibels.
    double sqnr = 0;
    /// Sort key for the worst samples. Classifier: the probability mass that moved, plus 1 if the
    /// top class differs. Policy: the mean action error. Otherwise: the relative error.
    double disagreement = 0;
    std::vector<ActionChunk> actions;
};

/// One sample's slice of two models' outputs.
struct SampleOutputs {
    struct Pair {
        std::span<const float> expected;
        std::span<const float> actual;
    };

    /// The sample's index in the batch.
    int64_t sample = 0;
    /// Both models' outputs for the whole batch.
    const std::vector<Tensor>& reference;
    const std::vector<Tensor>& outputs;
    /// The sample's rows of the first output: one, or one for each non-padding token.
    std::vector<Pair> rows;

    /// Counts the rows whose top class differs from the reference's.
    int64_t changedRows() const
    {
        return std::ranges::count_if(
            rows, [](const Pair& row) { return topClass(row.expected) != topClass(row.actual); });
    }
};

} // namespace bitpress
