// The workspace's diagnosis and search.

#include "engine/core/scratch_folder.h"
#include "ui/workspace.h"

#include <utility>

namespace bitpress::ui {

void Workspace::diagnose()
{
    if (!canWork()) {
        return;
    }
    run(Activity::Diagnosing, [this, subject = m_subject, plan = m_plan, choice = m_sampleChoice,
                               earlier = m_calibration](const JobRunner::Context& context) {
        const Job& job = context.job;
        const auto publish = [&](const Diagnosis& diagnosis) {
            context.post([this, diagnosis] {
                m_diagnosis = diagnosis;
                emit diagnosisChanged();
            });
        };
        subject->checkpoint.requireUnchanged();
        const auto samples =
            std::make_shared<const SampleSets>(openSamples(*subject, choice, plan->recipe, job));
        const auto calibration =
            completeCalibration(*subject, *plan, samples->calibration, job, earlier);
        if (calibration->statistics.samples > 0) { // so that the plots and the export can use it
            context.post([this, samples, calibration] {
                m_samples = samples;
                if (std::exchange(m_calibration, calibration) == nullptr) {
                    m_snapshots = {{calibration, &calibration->statistics}};
                    m_previewOutdated = true;
                    emit statisticsChanged();
                }
            });
        }
        const Diagnosis diagnosis =
            bitpress::diagnose(*subject, *plan, samples->calibration, *calibration, job, publish);
        publish(diagnosis);
        context.post(
            [this, worst = diagnosis.layers.at(0).sensitivity.modulePath] { select(worst); });
    });
}

void Workspace::dropDiagnosis()
{
    if (m_activity == Activity::Diagnosing) {
        m_jobs.abandon();
        setActivity(Activity::Idle);
    }
    m_diagnosis = {};
    emit diagnosisChanged();
}

void Workspace::applyFix(const std::string& modulePath)
{
    const DiagnosedLayer* layer = m_diagnosis.find(modulePath);
    if (layer != nullptr && layer->explanation) {
        setRecipe(withFix(*m_plan, m_subject->tree, layer->sensitivity, layer->explanation->fix));
    }
}

void Workspace::search(const Goal& goal)
{
    if (!canWork()) {
        return;
    }
    m_search = {{goal}};
    run(Activity::Searching, [this, goal, subject = m_subject, plan = m_plan,
                              choice = m_sampleChoice](const JobRunner::Context& context) {
        SearchResult result{{goal}};
        const auto publish = [&](bool isFinal) {
            context.post([this, result, isFinal] {
                m_search = result;
                emit searchChanged();
                if (const Candidate* best = result.candidates.best(); best != nullptr && isFinal) {
                    setRecipe(best->recipe);
                }
            });
        };
        // The winner's file only confirms it; Export asks where the real one goes.
        const ScratchFolder scratch;
        Job quiet = context.job;
        quiet.onNotice = nullptr;
        try {
            result = bitpress::search(*subject, *plan, choice, goal, {{scratch.path() / "winner"}},
                                      quiet, [&](const Candidates& found) {
                                          result.candidates = found;
                                          publish(false);
                                      });
        } catch (const Error&) {
            publish(true); // a stop keeps the best so far
            throw;
        }
        publish(true);
        if (const Message shortfall = result.shortfall(); !shortfall.empty()) {
            throw workError(shortfall, msg("Allow more, or click a point to take its recipe."));
        }
    });
    emit searchChanged();
}

void Workspace::dropSearch()
{
    if (m_activity == Activity::Searching) {
        m_jobs.abandon();
        setActivity(Activity::Idle);
    }
    m_search.reset();
    emit searchChanged();
}

} // namespace bitpress::ui
