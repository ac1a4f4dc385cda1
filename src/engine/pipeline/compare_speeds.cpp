#include "engine/pipeline/compare.h"
#include "engine/pipeline/float_twin.h"
#include "engine/runtime/compute.h"

#include <algorithm>

namespace bitpress {

std::vector<Comparer::Timed> Comparer::timedModels(const Job& job)
{
    std::vector<Timed> timed;
    for (const LoadedModel& entrant : m_entrants) {
        const DeployedModel& model = entrant.model;
        Runner* own = model.deployment.runner.get();
        Timed& next = timed.emplace_back(nullptr, model.deployment.whyNotTimed, entrant.example);
        if (m_device && own->device().empty()) {
            next.example = exampleOf(entrant, m_device->sendable(entrant.samples, job), job);
            next.whyNot = model.isExported()
                              ? Message()
                              : msg("only a bundle or an exported file runs on a device");
            if (model.isExported()) {
                next.runner =
                    m_device->loadApart(*model.backend, model.file, next.example.inputs, job)
                        .runner;
            }
        } else if (next.whyNot.empty()) {
            next.runner = {std::shared_ptr<void>(), own}; // the deployment owns it
        }
    }
    return timed;
}

std::map<std::string, Deployment> Comparer::floatTwins(const std::vector<Timed>& timed,
                                                       const fs::path& scratch, const Job& job)
{
    std::set<std::string> runtimes;
    std::map<std::string, Deployment> twins;
    for (size_t i = 0; i < timed.size(); ++i) {
        const std::string runtime = timed[i].runner ? timed[i].runner->runtimeName() : "";
        if (runtime.empty() || !runtimes.insert(runtime).second || i == 0) {
            continue;
        }
        try {
            twins[runtime] =
                floatTwinOf(m_entrants[i].model, m_entrants[0].model, timed[0].example.inputs,
                            scratch, m_device ? &*m_device : nullptr, job);
        } catch (const Error& error) {
            if (error.kind() == Error::Kind::Cancelled ||
                (m_device && error.kind() == Error::Kind::WorkFailed)) {
                throw;
            }
            job.note(
                msg("The reference cannot be timed on %1, so the speed of a model on it includes "
                    "the difference between the runtimes. %2")
                    .with(runtime, error.cause()));
        }
    }
    return twins;
}

void Comparer::measureSpeed(Comparison& comparison, const Job& job)
{
    const ScratchFolder scratch;
    const std::vector<Timed> timed = timedModels(job);
    const std::map<std::string, Deployment> twins = floatTwins(timed, scratch.path(), job);
    job.begin(msg("Timing"));
    const Timed& reference = timed.front();
    std::vector<TimedCall> calls;
    for (const auto& [runner, whyNot, example] : timed) {
        if (runner) {
            calls.push_back({*runner, example.inputs});
        }
    }
    std::map<std::string, size_t> twinCalls; // by runtime
    for (const auto& [runtime, twin] : twins) {
        twinCalls[runtime] = calls.size();
        calls.push_back({*twin.runner, reference.example.inputs});
    }
    restThreads();
    const std::optional<double> controlRate = m_request.evaluation.controlRate;
    const std::vector<Timing> timings = measureLatency(calls, controlRate.has_value(), job);
    auto timing = timings.begin();
    for (size_t i = 0; i < timed.size(); ++i) {
        const auto& [runner, whyNot, example] = timed[i];
        ComparedModel& result = comparison.models[i];
        result.whyNoLatency = whyNot;
        if (!runner) {
            continue;
        }
        const Timing& own = *timing++;
        Latency& latency =
            result.latency.emplace(Latency::of(own, *runner, example.paddedSize, controlRate));
        const bool hasTwin = twinCalls.contains(latency.runtime);
        const Timing& baseline = timings[hasTwin ? twinCalls.at(latency.runtime) : 0];
        if ((!hasTwin && !reference.runner) || reference.example.paddedSize != example.paddedSize ||
            baseline.answer.has_value() != own.answer.has_value()) {
            continue;
        }
        std::vector<double> ratios;
        std::ranges::transform(baseline.calls, own.calls, std::back_inserter(ratios),
                               std::divides());
        result.speedup = medianOf(ratios);
        result.spansRuntimes = !hasTwin && reference.runner->runtimeName() != latency.runtime;
        if (hasTwin) {
            latency.setFloat(baseline);
            job.note(
                msg("The speed of a model on %1 is over that of the reference on %1 too. Their "
                    "peak memory includes the difference between the runtimes.")
                    .with(latency.runtime));
        }
    }
}

} // namespace bitpress
