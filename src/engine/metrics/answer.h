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

/// A word of a transcript, or the name of a neighbouring sample.
struct MarkedText {
    /// `Missing` is one of the reference's that this answer lacks.
    enum class Mark { Same, Differs, Missing };

    std::string text;
    Mark mark = Mark::Same;
};

struct ShownBox {
    Box box;
    std::string name;
    /// Whether the reference has no such box, or has it and this answer does not.
    MarkedText::Mark mark = MarkedText::Mark::Same;
};

/// The longest side of the masks in an `Answer`, in pixels.
constexpr int64_t shownMaskSide = 480;

/// A model's prediction for one sample.
struct Answer {
    /// For display, such as "tabby (81%)".
    Message text;
    /// Whether the answer is another than the reference's, such as the top class at any token.
    bool differs = false;
    /// Against the reference, in decibels.
    double sqnr = 0;
    /// Sort key for the worst samples. Classifier: the probability mass that moved, plus 1 if the
    /// top class differs. Policy: the mean action error. Otherwise: the relative error.
    double disagreement = 0;
    /// Whether `text` tells only how far the answer is from the reference's.
    bool isRelative = false;

    // What the task's viewer shows.
    std::vector<ActionChunk> actions;
    std::vector<double> values;
    std::optional<std::vector<ShownBox>> boxes;
    /// As `Annotation::mask`, but shrunk; empty for other tasks.
    Tensor mask;
    std::vector<MarkedText> words;
    std::vector<MarkedText> neighbours;
};

/// One sample's slice of two models' outputs.
struct SampleOutputs {
    struct Pair {
        std::span<const float> expected;
        std::span<const float> actual;
    };

    /// The sample's index in the batch.
    int64_t sample = 0;
    /// Both models' outputs for the whole batch, as they gave them.
    const std::vector<Tensor>& reference;
    const std::vector<Tensor>& outputs;
    const GroundTruth& groundTruth;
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
