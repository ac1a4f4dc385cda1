// The steps of `ExportAttempt` that time its file, here or on a device.

#include "engine/analysis/layer_costs.h"
#include "engine/export/summary.h"
#include "engine/pipeline/export_attempt.h"

#include <algorithm>

namespace bitpress {
namespace {

/// In milliseconds: about what calling the runtime from Python takes, and within the timer's noise.
constexpr double unnoticeableTime = 0.02;

} // namespace

bool ExportAttempt::isSlowerThan(double speedup)
{
    if (m_findings.floatModules.empty() &&
        !mayBeSlower(m_plan, m_setting.sourceModel.normalized.graph)) {
        return false;
    }
    if (DeviceSession* device = m_setting.device) {
        if (const std::optional<Latency> latency = device->time(
                *m_plan.backend, m_bundle.artifact(), floatFile(), m_setting.typical, {}, m_job)) {
            return latency->milliseconds >
                   (*latency->floatMilliseconds / speedup) + unnoticeableTime;
        }
    }
    m_job.begin(msg("Timing"));
    const Deployment baseline = m_plan.backend->load(floatFile(), m_job);
    m_reference->parkThreads(m_job);
    const std::vector<Timing> timings = estimateLatency(
        {{*m_deployed.runner, m_example.inputs}, {*baseline.runner, m_example.inputs}}, m_job);
    // Other processes only add time, so each model's minimum is the most stable estimate.
    return std::ranges::min(timings[0].calls) >
           (std::ranges::min(timings[1].calls) / speedup) + unnoticeableTime;
}

void ExportAttempt::time()
{
    if (DeviceSession* device = m_setting.device) {
        device->attempt([this] { verifyOnDevice(); });
        m_report.latency =
            device->time(*m_plan.backend, m_bundle.artifact(),
                         m_setting.timesFloat() ? std::optional(floatFile()) : std::nullopt,
                         m_setting.typical, m_setting.options.controlRate, m_job);
        m_report.whyNoLatency = m_report.latency ? Message() : deviceFailed();
        return;
    }
    if (m_setting.samples.evaluation.empty()) {
        return;
    }
    m_report.whyNoLatency = m_deployed.whyNotTimed;
    if (!m_report.whyNoLatency.empty()) {
        return;
    }
    if (!m_setting.timesFloat()) {
        m_job.begin(msg("Timing"));
        m_report.latency =
            Latency::of(measureLatency({{*m_deployed.runner, m_example.inputs}}, false, m_job)[0],
                        *m_deployed.runner, m_example.paddedSize, std::nullopt);
        m_job.note(msg("The float model is not timed, to save memory. Give evaluation samples to "
                       "have it timed too."));
        return;
    }
    Deployment baseline = m_plan.backend->load(floatFile(), m_job);
    if (m_deployed.bridge) {
        m_job.begin(msg("Compiling the float model with torch.compile"));
        baseline.bridge = m_deployed.bridge;
        m_plan.backend->compile(baseline, floatFile(), m_example.inputs, m_job);
        m_report.whyNoLatency = baseline.whyNotTimed;
    }
    if (m_report.whyNoLatency.empty()) {
        m_job.begin(msg("Timing"));
        const std::optional<double> controlRate = m_setting.options.controlRate;
        const std::vector<Timing> timings = measureLatency(
            {{*m_deployed.runner, m_example.inputs}, {*baseline.runner, m_example.inputs}},
            controlRate.has_value(), m_job);
        m_report.latency =
            Latency::of(timings[0], *m_deployed.runner, m_example.paddedSize, controlRate);
        m_report.latency->setFloat(timings[1]);
    }
}

} // namespace bitpress
