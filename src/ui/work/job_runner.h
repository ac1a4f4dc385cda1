#pragma once

#include "engine/core/error.h"
#include "engine/core/job.h"

#include <QObject>

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

namespace bitpress::ui {

/// Runs engine work on one background thread, a job at a time. Starting a job stops the previous
/// one and discards its undelivered results.
class JobRunner : public QObject {
    Q_OBJECT

public:
    struct Context {
        Job job;
        /// Runs a function on the window's thread, unless the job has been replaced by then.
        std::function<void(std::function<void()>)> post;
    };
    using Work = std::function<void(const Context&)>;
    /// Called on the window's thread, with the error if the job failed or was stopped.
    using Completion = std::function<void(const std::optional<Error>&)>;

    JobRunner();
    /// Stops the job and waits for it.
    ~JobRunner() override;

    void start(Work work, Completion onFinished);
    void stop();
    /// Lets the job go on with the best that it has learned so far.
    void stopLearning();
    /// Stops the job, and drops whatever it has yet to deliver.
    void abandon();

signals:
    void progressed(const bitpress::Progress& progress);
    void noticed(const bitpress::Notice& notice);
    void learned(const bitpress::LearningPoint& point);
    void posted(QPrivateSignal);

private:
    void serve(const std::stop_token& closing);
    void deliverNext();

    std::stop_source m_stop;
    std::stop_source m_stopLearning;
    quint64 m_generation = 0;

    // Everything passes between the threads under this lock rather than through Qt's queues, whose
    // own locks the thread sanitizer cannot see.
    std::mutex m_mutex;
    std::condition_variable_any m_wakeUp;
    std::deque<std::function<void()>> m_waiting;
    /// Callbacks for the window's thread, each with the generation of its job.
    std::deque<std::pair<quint64, std::function<void()>>> m_deliveries;
    /// One thread for all jobs, since LibTorch keeps its thread pool and kernel caches per thread.
    std::jthread m_thread;
};

} // namespace bitpress::ui
