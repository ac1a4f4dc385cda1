#pragma once

#include "engine/core/error.h"
#include "engine/core/job.h"

#include <QObject>
#include <QThreadPool>

#include <functional>
#include <optional>

namespace bitpress::ui {

/// Runs engine work on one background thread, a job at a time. A new job replaces the last:
/// that one is stopped, and nothing more of it reaches the window.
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
    /// Stops the job, and drops whatever it has yet to deliver.
    void abandon();

signals:
    void progressed(const bitpress::Progress& progress);
    void noticed(const bitpress::Notice& notice);

private:
    QThreadPool m_thread;
    std::stop_source m_stop;
    quint64 m_generation = 0;
};

} // namespace bitpress::ui
