#include "ui/work/jobs.h"

namespace bitpress::ui {

Jobs::Jobs()
{
    connect(&m_opener, &JobRunner::progressed, this, &Jobs::progressed);
    connect(&m_runner, &JobRunner::progressed, this, [this](const Progress& progress) {
        if (!m_isOpeningBeside) {
            emit progressed(progress);
        }
    });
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
    if (activity == Activity::Opening && m_activity == Activity::Exporting) {
        openBeside(std::move(work), withConsent);
        return;
    }
    if (activity == Activity::Opening && m_isOpeningBeside) {
        abandon(Activity::Opening);
    }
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
        } else {
            announce(*error, activity == Activity::Opening ? ErrorArea::Model : ErrorArea::Work,
                     withConsent);
        }
    });
}

void Jobs::openBeside(JobRunner::Work work, const std::function<void()>& withConsent)
{
    emit errorsCleared();
    m_isOpeningBeside = true;
    emit activityChanged();
    m_opener.start(std::move(work), [=, this](const std::optional<Error>& error) {
        m_isOpeningBeside = false;
        emit activityChanged();
        if (error && error->kind() != Error::Kind::Cancelled) {
            announce(*error, ErrorArea::Model, withConsent);
        }
    });
}

void Jobs::announce(const Error& error, ErrorArea area, const std::function<void()>& withConsent)
{
    if (error.kind() == Error::Kind::Cancelled) {
        emit stopped();
    } else if (error.kind() == Error::Kind::NeedsConsent && withConsent) {
        emit consentNeeded(error, withConsent);
    } else {
        emit failed(area, error);
    }
}

void Jobs::stopLearning()
{
    m_runner.stopLearning();
    m_isLearning = false;
    m_hasStoppedLearning = true;
    emit learningChanged();
}

void Jobs::stopShown()
{
    if (m_isOpeningBeside) {
        m_opener.stop();
    } else {
        m_isLearning ? stopLearning() : stop();
    }
}

void Jobs::stop()
{
    m_opener.stop();
    m_runner.stop();
    emit stopRequested();
}

void Jobs::abandon(Activity activity)
{
    if (activity == Activity::Opening) {
        m_opener.abandon();
        if (std::exchange(m_isOpeningBeside, false)) {
            emit activityChanged();
        }
    }
    if (m_activity == activity) {
        m_runner.abandon();
        setActivity(Activity::Idle);
    }
}

} // namespace bitpress::ui
