#pragma once

#include "engine/core/error.h"
#include "engine/metrics/answer.h"
#include "engine/pipeline/sample_sets.h"

namespace bitpress {

/// One sample as the model gets it. It has an image, tokens or values; a policy's may have
/// both an image and values.
struct SampleView {
    std::string name;
    /// The sample's class, the tags of its words, its transcript or the like.
    std::string label;
    /// RGB, uint8 [height, width, 3], with the normalization undone.
    std::optional<Tensor> image;
    std::vector<std::string> tokens;
    /// The inputs' shapes, ranges and first values.
    std::string values;
    /// The raw text, before tokenizing.
    std::string text;
    /// A clip's lowest and highest value in each of some hundred stretches, and its length.
    std::vector<std::pair<float, float>> waveform;
    double seconds = 0;
    /// Its mask is shrunk as an `Answer`'s is.
    Annotation annotation;
    /// The labelled objects with their names.
    std::vector<ShownBox> boxes;
};

/// A preview of the chosen samples, for the user to check before any work starts.
struct DataView {
    /// The layout of the source that was read last, with the labels of both sources.
    SourceLayout layout;
    int64_t calibrationCount = 0;
    int64_t evaluationCount = 0;
    std::vector<SampleView> samples;
    std::vector<Notice> notices;
    /// Why the samples cannot be used. The layout still holds what could be read.
    std::optional<Error> error;
};

/// Decoding tokens starts Python, so it is skipped if there is raw text, unless `alwaysDecode`.
std::vector<SampleView> viewsOf(const Samples& samples, bool alwaysDecode, const Job& job);

/// Shows the first `count` calibration samples. Throws only if the job is cancelled.
DataView viewSamples(const SourceModel& sourceModel, const SampleChoice& choice,
                     const Recipe& recipe, int64_t count, const Job& job = {});

/// The card's image preprocessing, or else ImageNet's; unset unless the model takes one image.
std::optional<ImagePreprocessing> ownPreprocessing(const SourceModel& sourceModel);

} // namespace bitpress
