#pragma once

#include "engine/metrics/annotation.h"

#include <optional>
#include <utility>

namespace bitpress {

/// For a token that has no label to predict, as PyTorch's losses mark it.
constexpr int64_t ignoredLabel = -100;

/// A batch's labels, padding mask, demonstrated actions and annotations.
struct GroundTruth {
    int64_t samples = 0;
    /// Empty, or one for each sample, or one for each token.
    std::vector<int64_t> labels;
    /// [samples, length], false at padding; empty if the model has no padding mask.
    std::vector<bool> realTokens;
    /// The demonstrated actions for each policy output, in physical units; may be empty.
    std::vector<Tensor> actions;
    /// One for each sample if the task has an `AnnotationKind`; else empty.
    std::vector<Annotation> annotations;
    /// Set if a meter has had these samples with other noise: the position of the first among them.
    std::optional<int64_t> redrawnFrom;

    /// The position of the batch's first sample among the `count` of a meter, which it updates.
    int64_t placeAmong(int64_t& count) const
    {
        return redrawnFrom ? *redrawnFrom : std::exchange(count, count + samples);
    }

    /// Null if nothing was demonstrated for this output.
    const Tensor* actionsFor(size_t output) const
    {
        return output < actions.size() && actions[output].count() > 0 ? &actions[output] : nullptr;
    }

    int64_t length() const { return std::ssize(realTokens) / samples; }
};

/// The part of an output that belongs to one sample, or to one token of it.
struct Row {
    int64_t sample = 0;
    /// The index of the row's label in `GroundTruth::labels`.
    int64_t label = 0;
    /// Offset and length in the flattened output, in elements.
    size_t start = 0;
    size_t size = 0;
};

/// Leaves out padding tokens. An output without a batch axis is spread evenly over the samples.
std::vector<Row> rowsOf(const Shape& shape, bool perToken, const GroundTruth& groundTruth);

/// One sample's part of an output, as float32 with a first axis of length 1.
Tensor floatsOfSample(const Tensor& output, int64_t sample);

/// Quantized scores often tie; the lower class wins, as with argmax.
int64_t topClass(std::span<const float> scores);

} // namespace bitpress
