#pragma once

#include "engine/data/samples.h"
#include "engine/export/measurements.h"
#include "engine/python/device_bridge.h"
#include "engine/runtime/deployment.h"

namespace bitpress {

/// A job's use of a device. A failure there is kept rather than thrown, so that the job can finish
/// its work on this machine first.
class DeviceSession {
public:
    /// Throws unless the device can be reached, and has the runtime of each backend.
    DeviceSession(Device device, const std::vector<const Backend*>& needed, const Job& job);

    const Device& device() const { return m_device; }
    /// Set once some work has failed. No further work is attempted then.
    const std::optional<Error>& failure() const { return m_failure; }

    /// Runs `work`, which may call `load`, and says whether it succeeded. If an earlier connection
    /// has ended in the meantime, it connects again. A stop is thrown on.
    bool attempt(const std::function<void()>& work);
    /// The file on the device's runtime.
    Deployment loadApart(const Backend& backend, const fs::path& file,
                         const std::vector<Tensor>& example, const Job& job);
    /// The same, but the last two stay loaded, so that a float file is sent once for all that are
    /// timed against it.
    std::shared_ptr<Deployment> load(const Backend& backend, const fs::path& file,
                                     const std::vector<Tensor>& example, const Job& job);

    /// `samples` if the device may have them, and else as many made-up ones of the first's size.
    Samples sendable(const Samples& samples, const Job& job) const;
    /// Times the file in turns with the float one, on the first of `samples`.
    std::optional<Latency> time(const Backend& backend, const fs::path& file,
                                const std::optional<fs::path>& floatFile, const Samples& samples,
                                std::optional<double> controlRate, const Job& job);

private:
    struct Loaded {
        fs::path file;
        FileStamp stamp;
        std::shared_ptr<Deployment> deployment;
    };

    Device m_device;
    std::shared_ptr<DeviceBridge> m_bridge;
    /// The one used last comes last.
    std::vector<Loaded> m_loaded;
    std::optional<Error> m_failure;
};

/// Says which formats a device can run. Throws if it can run none.
Message describeRuntimesOn(const Device& device, const Job& job);

/// Why a report has no latency after a failure. It names no host, since bundles are shared.
Message deviceFailed();

} // namespace bitpress
