#pragma once

// What a comparison finds. It holds no model, so it is cheap to keep and to pass between threads.

#include "engine/analysis/answers.h"
#include "engine/analysis/kernel_times.h"
#include "engine/pipeline/sample_views.h"

namespace bitpress {

struct ComparedModel {
    /// As it was given.
    std::string name;
    /// Short, and unlike every other model's.
    std::string label;
    int64_t sizeBytes = 0;
    /// Against the first model, which is compared with itself.
    Evaluation evaluation;

    std::optional<Latency> latency;
    Message whyNoLatency;
    /// The first model's time over its own, round by round. If `latency` has a float time, that is
    /// the first model's on this one's runtime, and takes the place of the time on its own.
    std::optional<Estimate> speedup;
    /// Whether `speedup` holds the difference between two runtimes, since there is no such time.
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

    /// The largest of any model.
    double disagreement() const;
};

struct Comparison {
    fs::path samples;
    /// Every file and folder that it was made from.
    std::vector<fs::path> inputs;
    /// The first is the reference.
    std::vector<ComparedModel> models;
    /// The worst first.
    std::vector<ComparedSample> worstSamples;
    std::vector<Notice> notices;
    /// What a user can try on all the models.
    bool takesPhotos = false;
    bool takesText = false;
};

} // namespace bitpress
