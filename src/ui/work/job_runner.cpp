#include "ui/work/job_runner.h"

namespace bitpress::ui {

JobRunner::JobRunner()
{
    connect(this, &JobRunner::posted, this, &JobRunner::deliverNext, Qt::QueuedConnection);
}

JobRunner::~JobRunner()
{
    abandon();
    m_thread = {};
}

void JobRunner::start(Work work, Completion onFinished)
{
    abandon();
    m_stop = {};
    m_stopLearning = {};
    const auto post = [this, generation = m_generation](std::function<void()> function) {
        {
            const std::scoped_lock lock(m_mutex);
            m_deliveries.emplace_back(generation, std::move(function));
        }
        emit posted(QPrivateSignal());
    };
    const Job job{
        .stop = m_stop.get_token(),
        .onProgress =
            [this, post](const Progress& progress) {
                post([this, progress] { emit progressed(progress); });
            },
        .onNotice =
            [this, post](const Notice& notice) { post([this, notice] { emit noticed(notice); }); },
        .onLearning =
            [this, post](const LearningPoint& point) {
                post([this, point] { emit learned(point); });
            },
        .stopLearning = m_stopLearning.get_token()};

    const std::scoped_lock lock(m_mutex);
    m_waiting.emplace_back(
        [context = Context{job, post}, work = std::move(work), onFinished = std::move(onFinished)] {
            std::optional<Error> failure;
            try {
                context.job.checkStop();
                work(context);
                requireNoMappingFaultSince(context.job.mappingFaultsAtStart);
            } catch (...) {
                failure = Error::from(std::current_exception());
            }
            context.post([onFinished, failure] { onFinished(failure); });
        });
    m_wakeUp.notify_one();
    if (!m_thread.joinable()) {
        m_thread = std::jthread([this](const std::stop_token& closing) { serve(closing); });
    }
}

void JobRunner::serve(const std::stop_token& closing)
{
    std::unique_lock lock(m_mutex);
    while (m_wakeUp.wait(lock, closing, [this] { return !m_waiting.empty(); })) {
        std::function<void()> next = std::move(m_waiting.front());
        m_waiting.pop_front();
        lock.unlock();
        std::exchange(next, {})(); // also destroys its captures outside the lock
        lock.lock();
    }
}

void JobRunner::deliverNext()
{
    std::unique_lock lock(m_mutex);
    const auto [generation, function] = std::move(m_deliveries.front());
    m_deliveries.pop_front();
    lock.unlock();
    if (generation == m_generation) {
        function();
    }
}

void JobRunner::stop()
{
    m_stop.request_stop();
}

void JobRunner::stopLearning()
{
    m_stopLearning.request_stop();
}

void JobRunner::abandon()
{
    stop();
    ++m_generation;
}

} // namespace bitpress::ui
