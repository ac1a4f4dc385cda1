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
    enum class Unit { Samples, Bytes, Steps };

    Message stage;
    int64_t done = 0;
    int64_t total = 0; ///< 0 when the stage has no measurable length
    std::optional<double> secondsLeft;
    Unit unit = Unit::Samples;

    /// "64 of 128 samples, 4 s left"
    Message amount() const;
    /// The stage, with the amount if it has one.
    Message text() const;
};

/// Something that the user must be told, though the work goes on.
struct Notice {
    enum class Level { Note, Warning };
    Level level = Level::Note;
    Message text;
    /// Its arguments may then be the samples' names or values, which no bundle may hold.
    bool isAboutSamples = false;
};

/// False, and adds nothing, if the same has been said already.
bool addOnce(std::vector<Notice>& notices, const Notice& notice);

/// What long work needs from its caller. The callbacks run on the working thread.
struct Job {
    std::stop_token stop;
    std::function<void(const Progress&)> onProgress;
    std::function<void(const Notice&)> onNotice;
    uint64_t mappingFaultsAtStart = mappingFaults();

    /// Throws the cancellation error once a stop was requested, and an input error once a mapped
    /// file has given way.
    void checkStop() const;
    /// Announces a stage of unknown length.
    void begin(const Message& stage) const;
    void tell(const Notice& notice) const;
    void note(const Message& text) const;
    void warn(const Message& text) const;

    /// This job, but also appending its notices to `notices`, which must outlive it.
    /// A notice that is there already is dropped.
    Job recordingTo(std::vector<Notice>& notices) const;
    /// This job, but marking its notices as being about samples.
    Job aboutSamples() const;
};

/// A stage that counts samples or steps, and estimates the time left.
class Stage {
public:
    Stage(const Job& job, Message title, int64_t total, int64_t doneBefore = 0,
          Progress::Unit unit = Progress::Unit::Samples);

    /// Also checks for a stop.
    void advance(int64_t samples);
    /// Runs work that is not the stage's own, and so must not count toward its time left.
    void aside(const std::function<void()>& work);

private:
    const Job& m_job;
    Progress m_progress;
    int64_t m_doneBefore;
    std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
};

} // namespace bitpress
