#pragma once

#include "engine/core/error.h"
#include "engine/pipeline/sample_sets.h"

namespace bitpress {

/// One sample as the model gets it. It has an image, tokens or values; a policy's may have
/// both an image and values.
struct SampleView {
    std::string name;
    /// Its class, or its words' tags.
    std::string label;
    /// RGB, uint8 [height, width, 3], with the normalization undone.
    std::optional<Tensor> image;
    std::vector<std::string> tokens;
    /// The inputs' shapes, ranges and first values.
    std::string values;
    /// As the source has it.
    std::string text;
};

/// All that a choice of samples comes to, for the user to check before any work starts.
struct DataView {
    /// Of the source that was read last, with the labels of both.
    SourceLayout layout;
    int64_t calibrationCount = 0;
    int64_t evaluationCount = 0;
    std::vector<SampleView> samples;
    std::vector<Notice> notices;
    /// Why the samples cannot be used. The layout still holds what could be read.
    std::optional<Error> error;
};

/// Spelling tokens starts Python, so a text that its source has is spelt only with `alwaysSpell`.
std::vector<SampleView> viewsOf(const Samples& samples, bool alwaysSpell, const Job& job);

/// Shows the first `count` calibration samples. Throws only on a stop.
DataView viewSamples(const SourceModel& sourceModel, const SampleChoice& choice,
                     const Recipe& recipe, int64_t count, const Job& job = {});

/// The steps by which photos reach the model; nothing if it takes none.
std::optional<ImagePreprocessing> ownPreprocessing(const SourceModel& sourceModel);

} // namespace bitpress
