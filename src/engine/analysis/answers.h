#pragma once

#include "engine/core/message.h"
#include "engine/metrics/task.h"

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

/// One for each sample of a batch.
std::vector<Answer> answersOf(const Task& task, const std::vector<Tensor>& reference,
                              const std::vector<Tensor>& outputs, const Truth& truth);

/// Empty if the batch has no demonstrations.
std::vector<ActionChunk> demonstrationOf(const Task& task, const Truth& truth, int64_t sample);

} // namespace bitpress
