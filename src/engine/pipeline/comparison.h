#pragma once

// One model's results. Holds no loaded model, so it is cheap to keep and to pass between threads.

#include "engine/analysis/answers.h"
#include "engine/analysis/kernel_times.h"
#include "engine/pipeline/sample_views.h"

namespace bitpress {

struct ComparedModel {
    /// The source, as the user gave it.
    std::string name;
    /// A short name, unique within the comparison.
    std::string label;
    int64_t sizeBytes = 0;
    /// Measured against the first model, which is compared with itself.
    Evaluation evaluation;

    std::optional<Latency> latency;
    Message whyNoLatency;
    /// The reference's time over this model's, paired by round. If `latency` has a float time, the
    /// reference was timed on this model's runtime, and that time is used.
    std::optional<Estimate> speedup;
    /// Whether `speedup` compares different runtimes, because there is no such float time.
    bool spansRuntimes = false;
    std::optional<int64_t> peakMemoryBytes;
    Message whyNoMemory;
    std::optional<Profile> profile;
    Message whyNoProfile;

    SizeBreakdown sizeBreakdown;
    /// Only Bitpress's own bundles have one.
    std::optional<Recipe> recipe;
};

struct ComparedSample {
    SampleView view;
    /// One for each model.
    std::vector<Answer> answers;
    std::vector<ActionChunk> demonstrated;

    /// The largest `Answer::disagreement` among the models.
    double disagreement() const;
};

/// A regressor's first target for one sample.
struct Prediction {
    std::optional<double> label;
    /// One for each model.
    std::vector<double> values;
};

struct Comparison {
    fs::path samples;
    /// Every file and folder that the comparison read.
    std::vector<fs::path> inputs;
    /// The first is the reference.
    std::vector<ComparedModel> models;
    /// The worst first.
    std::vector<ComparedSample> worstSamples;
    /// Of a limited number of samples, spread evenly over all.
    std::vector<Prediction> predictions;
    /// A segmenter's class names, for the legend.
    std::vector<std::string> classNames;
    std::vector<Notice> notices;
    /// Set if only the device's times are missing.
    std::optional<Error> deviceFailure;
    /// Which kinds of input the user can try on all the models.
    bool takesPhotos = false;
    bool takesText = false;
    bool takesClips = false;
    bool generates = false;
};

} // namespace bitpress
