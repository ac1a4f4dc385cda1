#include "ui/compare/compare_session.h"

#include "engine/reports/report_files.h"
#include "ui/text.h"

namespace bitpress::ui {

CompareSession::CompareSession()
{
    connect(&m_jobs, &JobRunner::progressed, this, &CompareSession::progressed);
}

void CompareSession::run(JobRunner::Work work, const QString& outcome,
                         const std::function<void()>& withConsent)
{
    if (std::exchange(m_busy, true)) {
        return;
    }
    m_outcome = outcome;
    emit started();
    m_jobs.start(std::move(work), [=, this](const std::optional<Error>& error) {
        m_busy = false;
        const bool stopped = error && error->kind() == Error::Kind::Cancelled;
        emit finished(error ? (stopped ? tr("Stopped.") : QString()) : m_outcome);
        if (error && error->kind() == Error::Kind::NeedsConsent && withConsent) {
            emit consentNeeded(
                msg("%1 Your answer holds for every model in the list.").with(error->cause()),
                withConsent);
        } else if (error && !stopped) {
            emit failed(*error);
        }
    });
}

void CompareSession::compare(const ComparisonRequest& request)
{
    const auto work = [this, request](const JobRunner::Context& context) {
        const auto comparer = std::make_shared<Comparer>(request, context.job);
        const auto comparison = std::make_shared<const Comparison>(comparer->measure(context.job));
        context.post([=, this] {
            m_comparer = comparer;
            m_comparison = comparison;
            emit comparisonChanged();
        });
    };
    run(work, tr("Compared. Every figure is measured on the file itself."), [=, this] {
        ComparisonRequest trusting = request;
        trusting.evaluation.opening.trustCode = true;
        compare(trusting);
    });
}

void CompareSession::tryOut(const std::function<ComparedSample(Comparer&, const Job&)>& attempt)
{
    if (!m_comparer) {
        return;
    }
    run(
        [this, attempt, comparer = m_comparer](const JobRunner::Context& context) {
            std::vector<Notice> notices;
            const ComparedSample sample = attempt(*comparer, context.job.recordingTo(notices));
            context.post([=, this] {
                for (const Notice& notice : notices) {
                    m_outcome += translated(notice.text) + u' ';
                }
                emit tried(sample);
            });
        },
        {});
}

void CompareSession::tryFile(const fs::path& file)
{
    tryOut([file](Comparer& comparer, const Job& job) { return comparer.tryFile(file, job); });
}

void CompareSession::tryText(const std::string& text)
{
    tryOut([text](Comparer& comparer, const Job& job) { return comparer.tryText(text, job); });
}

void CompareSession::ask(const ComparisonRequest& request, const std::string& text,
                         const fs::path& clip, bool goesOn)
{
    const auto work = [=, this, loaded = m_speakers](const JobRunner::Context& context) {
        std::shared_ptr<SideBySide> speakers = loaded;
        if (!speakers || !speakers->serves(request)) {
            speakers = std::make_shared<SideBySide>(request, context.job);
            context.post([this, speakers] {
                m_speakers = speakers;
                emit speakersChanged(speakers->labels(), speakers->takesClips(), speakers->chats());
            });
        }
        Job job = context.job;
        job.onNotice = [&](const Notice& notice) {
            context.post([=, this] { m_outcome += translated(notice.text) + u' '; });
        };
        const QString prompt = clip.empty() ? toQString(text) : toQString(clip.filename());
        bool hasBegun = false;
        const auto listener = [&](size_t model, const Generation& soFar) {
            context.post([=, this, isFirst = !std::exchange(hasBegun, true)] {
                if (isFirst) {
                    emit asked(prompt);
                }
                emit answered(model, soFar);
            });
        };
        speakers->answer(text, clip, goesOn, listener, job);
    };
    run(work, {}, [=, this] {
        ComparisonRequest trusting = request;
        trusting.evaluation.opening.trustCode = true;
        ask(trusting, text, clip, goesOn);
    });
}

void CompareSession::saveReport(const fs::path& file)
{
    if (m_comparison) {
        run(
            [file, comparison = m_comparison,
             language = windowLanguage()](const JobRunner::Context& context) {
                writeReport(*comparison, file, language, context.job);
            },
            tr("The report is in %1").arg(toQString(file)));
    }
}

} // namespace bitpress::ui
