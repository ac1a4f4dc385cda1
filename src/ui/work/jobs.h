#pragma once

#include "ui/work/job_runner.h"

namespace bitpress::ui {

enum class Activity { Idle, Opening, Calibrating, Previewing, Diagnosing, Searching, Exporting };
/// What an error concerns, which decides the panel that shows it.
enum class ErrorArea { Model, Work };

/// What the window is working on in the background, and how that ended.
class Jobs : public QObject {
    Q_OBJECT

public:
    Jobs();

    Activity activity() const { return m_activity; }
    /// Whether a new job would interrupt nothing but a preview.
    bool isFree() const
    {
        return m_activity == Activity::Idle || m_activity == Activity::Previewing;
    }

    /// Whether a model is being opened, perhaps beside an export.
    bool isOpening() const { return m_activity == Activity::Opening || m_isOpeningBeside; }

    /// Replaces the running job, except that opening goes on beside an export. `withConsent` starts
    /// the work again once the user has agreed to the code that it would run.
    void run(Activity activity, JobRunner::Work work,
             const std::function<void()>& withConsent = {});
    /// Lets a running job change its activity, as from calibrating to previewing.
    void setActivity(Activity activity);
    void stop();
    /// Lets the job go on with the best that it has learned so far.
    void stopLearning();
    /// Stops only what the progress shows: an opening beside an export, a learning, or the job.
    void stopShown();
    bool isLearning() const { return m_isLearning; }
    /// The curve of the latest learning.
    const std::vector<LearningPoint>& learning() const { return m_learning; }
    /// If `activity` is running, stops the job and drops its undelivered results.
    void abandon(Activity activity);

signals:
    /// Emitted while `activity()` still describes the previous job.
    void aboutToStart();
    void activityChanged();
    void progressed(const bitpress::Progress& progress);
    /// Emitted for each note or warning of the running job.
    void noticed(const bitpress::Notice& notice);
    void learningChanged();
    void stopRequested();
    /// The job has failed or was stopped. `stopped`, `failed` or `consentNeeded` follows.
    void interrupted(const bitpress::Error& error);
    void succeeded();
    void stopped();
    void failed(bitpress::ui::ErrorArea area, const bitpress::Error& error);
    /// Calling `goOn` restarts the job with consent; otherwise nothing runs.
    void consentNeeded(const bitpress::Error& reason, const std::function<void()>& goOn);
    void errorsCleared();

private:
    void addLearningPoint(const LearningPoint& point);
    void openBeside(JobRunner::Work work, const std::function<void()>& withConsent);
    void announce(const Error& error, ErrorArea area, const std::function<void()>& withConsent);

    Activity m_activity = Activity::Idle;
    std::vector<LearningPoint> m_learning;
    bool m_isLearning = false;
    bool m_hasStoppedLearning = false;
    bool m_isOpeningBeside = false;
    JobRunner m_runner;
    JobRunner m_opener;
};

} // namespace bitpress::ui
