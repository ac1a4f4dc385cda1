#include "ui/work/jobs.h"

namespace bitpress::ui {

Jobs::Jobs()
{
    connect(&m_runner, &JobRunner::progressed, this, &Jobs::progressed);
    connect(&m_runner, &JobRunner::noticed, this, &Jobs::noticed);
    connect(&m_runner, &JobRunner::learned, this, &Jobs::addLearningPoint);
}

void Jobs::addLearningPoint(const LearningPoint& point)
{
    if (!m_learning.empty() && point.progress < m_learning.back().progress) {
        m_learning.clear();
    }
    m_learning.push_back(point);
    m_isLearning = point.progress < 1 && !m_hasStoppedLearning;
    emit learningChanged();
}

void Jobs::setActivity(Activity activity)
{
    m_activity = activity;
    if (std::exchange(m_isLearning, false)) {
        emit learningChanged();
    }
    emit activityChanged();
}

void Jobs::run(Activity activity, JobRunner::Work work, const std::function<void()>& withConsent)
{
    emit aboutToStart();
    if (activity != Activity::Previewing) {
        emit errorsCleared();
    }
    if (activity == Activity::Opening) {
        m_learning.clear();
        emit learningChanged();
    }
    m_hasStoppedLearning = false;
    setActivity(activity);
    m_runner.start(std::move(work), [=, this](const std::optional<Error>& error) {
        if (error) {
            emit interrupted(*error);
        }
        setActivity(Activity::Idle);
        if (!error) {
            emit succeeded();
        } else if (error->kind() == Error::Kind::Cancelled) {
            emit stopped();
        } else if (error->kind() == Error::Kind::NeedsConsent && withConsent) {
            emit consentNeeded(*error, withConsent);
        } else {
            emit failed(activity == Activity::Opening ? ErrorArea::Model : ErrorArea::Work, *error);
        }
    });
}

void Jobs::stopLearning()
{
    m_runner.stopLearning();
    m_isLearning = false;
    m_hasStoppedLearning = true;
    emit learningChanged();
}

void Jobs::stop()
{
    m_runner.stop();
    emit stopRequested();
}

void Jobs::abandon(Activity activity)
{
    if (m_activity == activity) {
        m_runner.abandon();
        setActivity(Activity::Idle);
    }
}

} // namespace bitpress::ui
