#pragma once

#include "engine/python/bridge.h"
#include "engine/python/device.h"

namespace bitpress {

/// A bridge on another machine. It has only the commands that load and run files, and it works on
/// copies in a temporary folder, which is removed when the connection ends.
class DeviceBridge : public Bridge {
public:
    /// Throws if ssh cannot log in, or if Python does not start.
    DeviceBridge(Device device, const Job& job);

    const Device* device() const override { return &m_device; }
    /// Whether the connection or the runner has ended.
    bool hasEnded() const { return m_hasEnded; }

    /// Throws unless the device has the runtime that the bridge's `module` imports, and the
    /// provider that its address names.
    void requireRuntime(const std::string& module, const Job& job);
    /// The processor's architecture, such as "aarch64"; known after `requireRuntime`.
    std::string machine() const override { return m_machine; }

    std::string placeOf(const fs::path& file, const fs::path& folder) const override;
    void send(const fs::path& file, const std::string& place, const Job& job) override;
    void fetch(const std::string& place, const fs::path& file, const Job& job) override;
    void discard(const std::string& place) override { m_discarded.push_back(place); }

protected:
    Error endedEarly(const std::optional<Error>& cause) override;
    Error errorOf(const Json& failure) const override;

private:
    Device m_device;
    std::string m_machine;
    bool m_hasStarted = false;
    bool m_hasEnded = false;
    /// Removed before the next file is sent.
    std::vector<std::string> m_discarded;
};

} // namespace bitpress
