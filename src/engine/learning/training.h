#pragma once

#include "engine/learning/losses.h"
#include "engine/learning/progress_file.h"
#include "engine/learning/schedule.h"
#include "engine/learning/training_samples.h"
#include "engine/learning/workload.h"
#include "engine/recipe/recipe.h"

namespace bitpress {

/// What the algorithms that learn work on. It gives each its time, keeps the student that is best
/// on the held-out samples, and saves the progress. An algorithm divides its work into legs, and a
/// later run goes on after the last leg that was finished. The arguments must outlive it.
class Training {
public:
    /// `teacher` is the normalized float model whose outputs are wanted.
    Training(Student& student, const Model& teacher, const TrainingSamples& samples,
             const Recipe& recipe, const std::string& fingerprint, const Job& job);

    /// Runs those of `algorithms` that learn, and leaves the best in the student. Returns whether
    /// that is better than the student at the start.
    bool run(const Repairs& algorithms, double seconds);

    Student& student() { return m_student; }
    const Job& job() const { return m_job; }
    const OutputLoss& loss() const { return *m_loss; }
    const std::vector<Workload>& workloads() const { return m_workloads; }
    Workload wholeWorkload() const;
    int64_t batchSize() const { return m_batchSize; }
    int64_t batchCount() const { return m_samples.training.size() / m_batchSize; }
    Batch batch(int64_t number) const;
    /// What `batch` takes, in seconds.
    double secondsToLoad() const;
    const std::vector<Batch>& heldOut() const { return m_heldOut; }
    std::vector<at::Tensor> teachersOutputs(const Batch& batch) const;

    // The rest is about the algorithm that is running.
    /// The seconds that its plan may fill, apart from measuring the loss at `measuredLegs` legs.
    double plannedSeconds() const;
    static constexpr int64_t measuredLegs = 10;
    Schedule& schedule() { return *m_schedule; }
    /// The number of legs that an earlier run has finished, and what it passed to `finishLeg`.
    int64_t finishedLegs() const { return m_position.legs; }
    const Student::Snapshot& savedState() const { return m_savedState; }
    /// Measures the held-out loss if that is due, and saves the progress.
    void finishLeg(const Student::Snapshot& state = {});
    const Student::Snapshot& best() const { return m_best; }
    /// The last measured loss over the best.
    double excess() const { return m_position.latest / m_position.best; }
    /// How many measurements in a row have not beaten the best.
    int64_t failuresInRow() const { return m_position.failures; }

private:
    struct Position {
        int64_t algorithms = 0;
        int64_t legs = 0;
        int64_t failures = 0;
        double done = 0;
        double measuredAt = 0;
        bool hasSkipped = false;
        /// The held-out loss at the start and after each finished algorithm, and the best so far.
        std::vector<double> losses;
        double best = 0;
        double latest = 0;
    };

    void chooseSizes(double seconds);
    void measureSpreads();
    double heldOutLoss() const;
    double progress() const;
    void measure();
    void runAlgorithm(const Algorithm& algorithm);
    void resume();
    void save(const Student::Snapshot& state) const;

    Student& m_student;
    const Student m_teacher;
    const TrainingSamples& m_samples;
    const Job& m_job;
    ProgressFile m_file;
    int64_t m_batchSize;
    std::vector<Workload> m_workloads;
    std::vector<Batch> m_heldOut;
    /// The teacher's outputs for the first of those batches, as far as they fit in memory.
    std::vector<std::vector<at::Tensor>> m_expected;
    std::optional<OutputLoss> m_loss;

    std::chrono::steady_clock::time_point m_nextSave;
    Position m_position;
    Student::Snapshot m_best;
    Student::Snapshot m_savedState;
    Message m_method;
    double m_seconds = 0;
    /// The shares of the whole time that lie before the running algorithm, and that it has.
    double m_shareBefore = 0;
    double m_share = 0;
    std::optional<Schedule> m_schedule;
};

} // namespace bitpress
