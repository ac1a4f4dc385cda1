#pragma once

#include "engine/core/mapping_guard.h"
#include "engine/core/message.h"

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <vector>

namespace bitpress {

struct Progress {
    /// `Share` is shown in percent.
    enum class Unit { Samples, Bytes, Steps, Share };

    Message stage;
    int64_t done = 0;
    int64_t total = 0; ///< 0 when the stage has no measurable length
    std::optional<double> secondsLeft;
    Unit unit = Unit::Samples;

    /// "64 of 128 samples, 4 s left"
    Message amount() const;
    /// The stage's title, followed by `amount()` if the total is known.
    Message text() const;
};

/// A note or warning for the user that does not stop the work.
struct Notice {
    enum class Level { Note, Warning };
    Level level = Level::Note;
    Message text;
    /// If set, the arguments may hold sample names or values, which must stay out of bundles.
    bool isAboutSamples = false;
};

/// The loss on held-out samples while a model learns, in about the points of a verdict.
struct LearningPoint {
    /// The repair at work.
    Message method;
    /// The share of the learning that is done. Only the last point has 1, and the loss that is
    /// kept.
    double progress = 0;
    double loss = 0;
};

/// Appends `notice` and returns true, unless one with the same text is already there.
bool addOnce(std::vector<Notice>& notices, const Notice& notice);

/// Cancellation and reporting for long work. The callbacks run on the worker thread.
struct Job {
    std::stop_token stop;
    std::function<void(const Progress&)> onProgress;
    std::function<void(const Notice&)> onNotice;
    uint64_t mappingFaultsAtStart = mappingFaults();
    std::function<void(const LearningPoint&)> onLearning;
    /// Ends the learning with the best that it has found. The rest of the job goes on.
    std::stop_token stopLearning;

    /// Throws the cancellation error if a stop was requested, and an input error if reading a
    /// mapped file has faulted since the job started; see mapping_guard.h.
    void checkStop() const;
    /// Announces a stage of unknown length.
    void begin(const Message& stage) const;
    void tell(const Notice& notice) const;
    void note(const Message& text) const;
    void warn(const Message& text) const;

    /// A copy of this job that also appends its notices to `notices`, which must outlive it.
    /// Duplicate notices are neither recorded nor forwarded.
    Job recordingTo(std::vector<Notice>& notices) const;
    /// A copy of this job that sets `isAboutSamples` on its notices.
    Job aboutSamples() const;
    Job withoutNotices() const;
};

/// A stage that counts samples or steps, and estimates the time left.
class Stage {
public:
    Stage(const Job& job, Message title, int64_t total, int64_t doneBefore = 0,
          Progress::Unit unit = Progress::Unit::Samples);

    /// Adds to the count done and reports progress. Throws if a stop was requested.
    void advance(int64_t samples);
    /// Runs `work` without counting its duration in the estimate of the time left.
    void runUntimed(const std::function<void()>& work);

private:
    const Job& m_job;
    Progress m_progress;
    int64_t m_doneBefore;
    std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
};

} // namespace bitpress
