#include "engine/pipeline/device_session.h"

#include "engine/data/synthetic.h"
#include "engine/plan/plan.h"

namespace bitpress {
namespace {

constexpr size_t mostLoadedFiles = 2;

} // namespace

Message deviceFailed()
{
    return msg("the device has failed");
}

Message describeRuntimesOn(const Device& device, const Job& job)
{
    DeviceBridge bridge(device, job);
    job.begin(msg("Importing packages"));
    Message titles;
    std::optional<Error> firstLack;
    for (const auto& [name, backend] : backends()) {
        if (Plan{.backend = backend}.capabilities().needsDevice) {
            continue; // it shares its runner with another format, so that says nothing
        }
        try {
            bridge.requireRuntime(backend->info().runnerModule, job);
            const Message& title = backend->info().title;
            titles = titles.empty() ? title : msg("%1, %2").with(titles, title);
        } catch (const Error& error) {
            if (error.kind() == Error::Kind::Cancelled || bridge.hasEnded()) {
                throw;
            }
            firstLack = firstLack.value_or(error);
        }
    }
    if (titles.empty()) {
        throw Error(firstLack.value());
    }
    return msg("%1 (%2) can run: %3.").with(device.name(), bridge.machine(), titles);
}

DeviceSession::DeviceSession(Device device, const std::vector<const Backend*>& needed,
                             const Job& job)
    : m_device(std::move(device)), m_bridge(std::make_shared<DeviceBridge>(m_device, job))
{
    for (const Backend* backend : needed) {
        m_bridge->requireRuntime(backend->info().runnerModule, job);
    }
}

bool DeviceSession::attempt(const std::function<void()>& work)
{
    for (bool mayHaveEnded = m_bridge != nullptr; !m_failure; mayHaveEnded = false) {
        try {
            work();
            return true;
        } catch (const Error& error) {
            if (error.kind() == Error::Kind::Cancelled) {
                throw;
            }
            if (!mayHaveEnded || !m_bridge->hasEnded()) {
                m_failure = error;
            }
            m_loaded.clear();
            m_bridge.reset();
        }
    }
    return false;
}

Deployment DeviceSession::loadApart(const Backend& backend, const fs::path& file,
                                    const std::vector<Tensor>& example, const Job& job)
{
    if (!m_bridge) {
        m_bridge = std::make_shared<DeviceBridge>(m_device, job);
    }
    m_bridge->requireRuntime(backend.info().runnerModule, job);
    return backend.loadOn(m_bridge, file, example, job);
}

std::shared_ptr<Deployment> DeviceSession::load(const Backend& backend, const fs::path& file,
                                                const std::vector<Tensor>& example, const Job& job)
{
    const FileStamp stamp = FileStamp::of(file);
    const auto known = std::ranges::find_if(
        m_loaded, [&](const Loaded& one) { return one.file == file && one.stamp == stamp; });
    if (known != m_loaded.end()) {
        std::rotate(known, known + 1, m_loaded.end());
        return m_loaded.back().deployment;
    }
    if (m_loaded.size() == mostLoadedFiles) {
        m_loaded.erase(m_loaded.begin());
    }
    auto deployment = std::make_shared<Deployment>(loadApart(backend, file, example, job));
    m_loaded.push_back({file, stamp, deployment});
    return deployment;
}

Samples DeviceSession::sendable(const Samples& samples, const Job& job) const
{
    if (m_device.takesSamples) {
        return samples;
    }
    std::vector<Shape> shapes;
    for (const Tensor& input : samples.dataset().load(samples.indexAt(0))) {
        shapes.push_back(input.shape());
    }
    return SampleMaker(samples.inputSpec(), samples, job)
        .make(samples.size(), shapes)
        .inBatchesOfAtMost(samples.largestBatch());
}

std::optional<Latency> DeviceSession::time(const Backend& backend, const fs::path& file,
                                           const std::optional<fs::path>& floatFile,
                                           const Samples& samples,
                                           std::optional<double> controlRate, const Job& job)
{
    const Batch example = sendable(samples, job).slice(0, 1).singleCall(job);
    std::optional<Latency> latency;
    attempt([&] {
        const auto own = load(backend, file, example.inputs, job);
        const auto baseline = floatFile ? load(backend, *floatFile, example.inputs, job) : nullptr;
        std::vector<TimedCall> calls{{*own->runner, example.inputs}};
        if (baseline) {
            calls.push_back({*baseline->runner, example.inputs});
        }
        job.begin(msg("Timing on %1").with(m_device.name()));
        const std::vector<Timing> timings = measureLatency(calls, controlRate.has_value(), job);
        latency = Latency::of(timings[0], *own->runner, example.paddedSize, controlRate);
        if (baseline) {
            latency->setFloat(timings[1]);
        }
    });
    return latency;
}

} // namespace bitpress
