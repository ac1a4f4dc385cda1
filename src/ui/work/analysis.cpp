#include "ui/work/analysis.h"

#include "engine/core/scratch_folder.h"
#include "ui/workspace.h"

namespace bitpress::ui {

void Analysis::diagnose()
{
    if (!m_workspace.canWork()) {
        return;
    }
    m_workspace.jobs().run(
        Activity::Diagnosing,
        [this, sourceModel = m_workspace.sourceModel(), plan = m_workspace.plan(),
         choice = m_workspace.sampleChoice(),
         earlier = m_workspace.previews().calibration()](const JobRunner::Context& context) {
            const Job& job = context.job;
            const auto publish = [&](const Diagnosis& diagnosis) {
                context.post([this, diagnosis] {
                    m_diagnosis = diagnosis;
                    emit diagnosisChanged();
                });
            };
            sourceModel->checkpoint.requireUnchanged();
            const auto samples = std::make_shared<const SampleSets>(
                openSamples(*sourceModel, choice, plan->recipe, job));
            const auto calibration = completeCalibration(*sourceModel, plan->withoutLearning(),
                                                         samples->calibration, job, earlier);
            if (calibration->statistics.samples > 0) {
                context.post([this, samples, calibration] {
                    m_workspace.previews().adopt(samples, calibration);
                });
            }
            const Diagnosis diagnosis = bitpress::diagnose(
                *sourceModel, *plan, samples->calibration, *calibration, job, publish);
            publish(diagnosis);
            context.post([this, worst = diagnosis.layers.at(0).sensitivity.modulePath] {
                m_workspace.select(worst);
            });
        });
}

void Analysis::dropDiagnosis()
{
    m_workspace.jobs().abandon(Activity::Diagnosing);
    m_diagnosis = {};
    emit diagnosisChanged();
}

void Analysis::applyFix(const std::string& modulePath)
{
    const DiagnosedLayer* layer = m_diagnosis.find(modulePath);
    if (layer != nullptr && layer->explanation) {
        m_workspace.setRecipe(withFix(*m_workspace.plan(), m_workspace.sourceModel()->tree,
                                      layer->sensitivity, layer->explanation->fix));
    }
}

void Analysis::search(const Goal& goal, const std::optional<Device>& device)
{
    if (!m_workspace.canWork()) {
        return;
    }
    m_search = {{goal}};
    m_workspace.jobs().run(
        Activity::Searching,
        [this, goal, device, sourceModel = m_workspace.sourceModel(), plan = m_workspace.plan(),
         choice = m_workspace.sampleChoice()](const JobRunner::Context& context) {
            SearchResult result{{goal}};
            const auto publish = [&](bool isFinal) {
                context.post([this, result, isFinal] {
                    m_search = result;
                    emit searchChanged();
                    if (const Candidate* best = result.candidates.best();
                        best != nullptr && isFinal) {
                        m_workspace.setRecipe(best->recipe);
                    }
                });
            };
            // The winner is exported only to confirm it; the user exports the real bundle later.
            const ScratchFolder scratch;
            const Job quiet = context.job.withoutNotices();
            try {
                result = bitpress::search(
                    *sourceModel, *plan, choice, goal,
                    {.destination = Destination{scratch.path() / "winner"}, .device = device},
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

void Analysis::dropSearch()
{
    m_workspace.jobs().abandon(Activity::Searching);
    m_search.reset();
    emit searchChanged();
}

} // namespace bitpress::ui
