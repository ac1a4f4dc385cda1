#include "engine/pipeline/export_rounds.h"

#include "engine/conversion/convert.h"
#include "engine/core/text.h"
#include "engine/export/summary.h"
#include "engine/pipeline/tuning.h"
#include "engine/plan/plan_notices.h"

#include <algorithm>

namespace bitpress {
namespace {

/// Tuning starts without a full evaluation if the first samples lose this multiple of the budget.
constexpr double hopelessBudgets = 2;
constexpr size_t layersToBlame = 3;

/// Tries plans until one can be published. Without `Recipe::tune`, only the first is tried.
class Export {
public:
    Export(const ExportSetting& setting, const Plan& first, const Report& start, const Job& job)
        : m_setting(setting), m_first(first), m_start(start), m_job(job)
    {
    }

    Report run(std::shared_ptr<const Calibration> earlier)
    {
        const Job quiet = m_job.withoutNotices(); // only the last attempt's are reported
        std::optional<Plan> plan = m_first;
        if (m_first.recipe.tune && m_first.learns() && !m_setting.heldOut.empty()) {
            m_calibration = std::move(earlier);
            startTuner();
            plan = m_tuner->beforeLearning();
            earlier = m_tuner->calibrationFor(*plan);
        }
        while (true) {
            m_calibration =
                completeCalibration(m_setting.sourceModel, *plan, m_setting.samples.calibration,
                                    quiet, std::move(earlier));
            Report report = m_start;
            std::ranges::for_each(noticesOf(*plan),
                                  std::bind_front(addOnce, std::ref(report.notices)));
            std::optional<ExportAttempt> attempt(std::in_place, m_setting, *plan, report, quiet);
            const Outcome outcome = withNoticesOnFailure(*attempt);
            report = attempt->report();
            if (outcome == Outcome::Published) {
                tell(report);
                requireConfirmedOnDevice(report);
                return report;
            }
            attempt.reset(); // frees its memory for the tuner's trials
            const std::optional<Plan> next = nextPlan(outcome, *plan, report);
            if (!next) {
                tell(report);
                throw refusal(*plan, report);
            }
            plan = next;
            earlier = m_tuner->calibrationFor(*plan);
        }
    }

private:
    enum class Outcome { Published, Lost, Slower };

    void tell(const Report& report) const
    {
        std::ranges::for_each(report.notices, std::bind_front(&Job::tell, &m_job));
    }

    void requireConfirmedOnDevice(const Report& report) const
    {
        if (m_setting.device != nullptr && m_setting.device->failure()) {
            const Error& failure = *m_setting.device->failure();
            throw UnconfirmedOnDevice(
                msg("The bundle is written, and verified on this machine only. %1")
                    .with(failure.cause()),
                msg("%1 \"verify\" and \"compare\" can then run the bundle there.")
                    .with(failure.remedy()),
                report, failure.detail());
        }
    }

    Outcome withNoticesOnFailure(ExportAttempt& attempt) const
    {
        try {
            return carryOut(attempt);
        } catch (const Error&) {
            tell(attempt.report());
            throw;
        }
    }

    Outcome carryOut(ExportAttempt& attempt) const
    {
        attempt.write(*m_calibration);
        attempt.verify();
        const std::optional<double> budget = m_first.recipe.maxDrop;
        if (m_first.recipe.tune && budget && !m_tuner &&
            attempt.losses().lowestVariance().amount.low > *budget * hopelessBudgets) {
            attempt.giveVerdict();
            if (attempt.report().verdict->kind == Verdict::Kind::Lost) {
                return Outcome::Lost;
            }
        }
        const bool wasTimed = m_tuner && m_first.learns();
        if (!wasTimed && isForSpeed(m_first, attempt.plan()) &&
            attempt.isSlowerThan(m_tuner ? leastSpeedupOfTuned : 1)) {
            attempt.giveVerdict();
            const bool isLost = attempt.report().verdict->kind == Verdict::Kind::Lost;
            return isLost && !m_tuner ? Outcome::Lost : Outcome::Slower;
        }
        attempt.evaluate();
        if (attempt.report().verdict->kind == Verdict::Kind::Lost) {
            return Outcome::Lost;
        }
        attempt.time();
        attempt.publish();
        return Outcome::Published;
    }

    void startTuner()
    {
        m_tunersJob = m_job.recordingTo(m_start.notices);
        m_tuner.emplace(m_setting.sourceModel, m_first, m_setting.samples.calibration,
                        m_setting.heldOut, m_calibration, m_setting.device, m_tunersJob);
    }

    std::optional<Plan> nextPlan(Outcome outcome, const Plan& plan, const Report& report)
    {
        // Raising layers cannot fix int8 kernels that saturate on this processor.
        const bool saturates = !m_first.recipe.reduceRange && !report.verification.holds();
        if (!m_first.recipe.tune || (outcome == Outcome::Lost && saturates)) {
            return std::nullopt;
        }
        if (!m_tuner) {
            const Message note =
                outcome == Outcome::Lost
                    ? msg("The first choice was over the budget, with %1, so it was tuned.")
                          .with(report.verdict->loss->text())
                    : msg("The first choice was slower than float, so it was tuned.");
            m_start.notices.push_back({Notice::Level::Note, note});
            m_job.tell(m_start.notices.back());
            startTuner();
        } else if (plan.learns()) {
            m_start.notices.push_back(
                {Notice::Level::Note,
                 msg("After learning, the model was still over the budget, "
                     "with %1. So more layers are raised, and it learns again.")
                     .with(report.verdict->loss->text())});
            m_job.tell(m_start.notices.back());
        }
        return outcome == Outcome::Lost ? m_tuner->afterLoss(report.verdict->loss->amount.value)
                                        : m_tuner->afterSlowdown();
    }

    /// The layers that contribute most to the loss; empty if gradients cannot be computed.
    std::vector<std::string> worstLayers(const Plan& plan) const
    {
        const Prepared prepared =
            prepare(m_setting.sourceModel.normalized, plan, m_calibration->statistics, m_job);
        std::vector<std::string> names;
        try {
            for (const Sensitivity& layer : measureLossByLayer(
                     prepared, plan, convert(prepared, plan, m_calibration->refinement, m_job),
                     m_setting.heldOut, m_job)) {
                if (layer.score > 0 && names.size() < layersToBlame) {
                    names.push_back(layer.name);
                }
            }
        } catch (const Error& error) {
            if (error.kind() != Error::Kind::WorkFailed) {
                throw;
            }
            m_job.note(msg("The layers to blame cannot be named. %1").with(error.cause()));
        }
        return names;
    }

    OverBudget refusal(const Plan& plan, Report report) const
    {
        const bool prunes = std::ranges::any_of(plan.layers, [](const PlannedLayer& planned) {
            return planned.pruning.zeroes || planned.pruning.removes;
        });
        // A search moves on to its next candidate, so it skips the ranking of layers.
        if (m_setting.options.seenEvaluationSamples == 0) {
            report.blamed = worstLayers(plan);
        }
        Message cause = msg("Accuracy is lost, so no bundle was written: %1")
                            .with(summarize(report.verdict).value);
        if (!report.blamed.empty()) {
            cause = (prunes ? msg("%1 Apart from the pruning, these layers hurt most: %2.")
                            : msg("%1 These layers hurt most: %2."))
                        .with(cause, join(report.blamed));
        }
        Message remedy = msg("Choose a preset that tunes itself, such as the default, leave those "
                             "layers in float, or allow more%s.")
                             .pointingTo("max-drop");
        if (prunes) {
            remedy = msg("Prune less, or allow more%s.").pointingTo("max-drop");
        } else if (m_first.recipe.tune) {
            remedy = msg("Check that the samples are prepared as in training, or allow more%s.")
                         .pointingTo("max-drop");
        }
        return {cause, remedy, std::move(report)};
    }

    const ExportSetting& m_setting;
    const Plan& m_first;
    /// What every attempt's report starts with.
    Report m_start;
    const Job& m_job;
    Job m_tunersJob;
    std::shared_ptr<const Calibration> m_calibration;
    std::optional<Tuner> m_tuner;
};

} // namespace

Report exportWithinBudget(const ExportSetting& setting, const Plan& first, const Report& start,
                          std::shared_ptr<const Calibration> earlier, const Job& job)
{
    return Export(setting, first, start, job).run(std::move(earlier));
}

} // namespace bitpress
