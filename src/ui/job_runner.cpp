#include "ui/job_runner.h"

namespace bitpress::ui {

JobRunner::JobRunner()
{
    m_thread.setMaxThreadCount(1);
    m_thread.setExpiryTimeout(-1); // LibTorch keeps its thread pool and kernel caches per thread
}

JobRunner::~JobRunner()
{
    abandon();
    m_thread.waitForDone();
}

void JobRunner::start(Work work, Completion onFinished)
{
    abandon();
    m_stop = {};
    const auto post = [this, generation = m_generation](std::function<void()> function) {
        QMetaObject::invokeMethod(
            this,
            [this, generation, function = std::move(function)] {
                if (generation == m_generation) {
                    function();
                }
            },
            Qt::QueuedConnection);
    };
    const Job job{
        m_stop.get_token(),
        [this, post](const Progress& progress) {
            post([this, progress] { emit progressed(progress); });
        },
        [this, post](const Notice& notice) { post([this, notice] { emit noticed(notice); }); }};

    m_thread.start(
        [context = Context{job, post}, work = std::move(work), onFinished = std::move(onFinished)] {
            std::optional<Error> failure;
            try {
                context.job.checkStop();
                work(context);
            } catch (...) {
                failure = Error::from(std::current_exception());
            }
            context.post([onFinished, failure] { onFinished(failure); });
        });
}

void JobRunner::stop()
{
    m_stop.request_stop();
}

void JobRunner::abandon()
{
    stop();
    ++m_generation;
}

} // namespace bitpress::ui
