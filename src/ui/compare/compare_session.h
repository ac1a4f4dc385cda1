#pragma once

#include "engine/pipeline/side_by_side.h"
#include "ui/work/job_runner.h"

namespace bitpress::ui {

/// The compare window's document: owns a comparison and its loaded models.
class CompareSession : public QObject {
    Q_OBJECT

public:
    CompareSession();

    /// Null until one has finished. It stays if a later one fails or is stopped.
    const std::shared_ptr<const Comparison>& comparison() const { return m_comparison; }
    bool isBusy() const { return m_busy; }

    void compare(const ComparisonRequest& request);
    void tryFile(const fs::path& file);
    void tryText(const std::string& text);
    /// Lets the request's models answer a text or a clip. With `goesOn`, a chat is continued.
    void ask(const ComparisonRequest& request, const std::string& text, const fs::path& clip,
             bool goesOn);
    void saveReport(const fs::path& file);
    void stop() { m_jobs.stop(); }

signals:
    void started();
    void progressed(const bitpress::Progress& progress);
    /// `outcome` is a short status text; empty after a failure.
    void finished(const QString& outcome);
    void failed(const bitpress::Error& error);
    void consentNeeded(const bitpress::Message& reason, const std::function<void()>& goOn);
    void comparisonChanged();
    void tried(const bitpress::ComparedSample& sample);
    /// Other models have been loaded to answer prompts, so any chat starts anew.
    void speakersChanged(const std::vector<std::string>& labels, bool takesClips, bool chats);
    void asked(const QString& prompt);
    void answered(size_t model, const bitpress::Generation& soFar);

private:
    void run(JobRunner::Work work, const QString& outcome,
             const std::function<void()>& withConsent = {});
    void tryOut(const std::function<ComparedSample(Comparer&, const Job&)>& attempt);

    std::shared_ptr<Comparer> m_comparer;
    std::shared_ptr<SideBySide> m_speakers;
    std::shared_ptr<const Comparison> m_comparison;
    bool m_busy = false;
    QString m_outcome;
    JobRunner m_jobs; // last, so its thread is joined before the other members are destroyed
};

} // namespace bitpress::ui
