#pragma once

#include <string>
#include <vector>

namespace bitpress {

/// Another machine, on which files are run and timed. It is reached through the user's own ssh.
struct Device {
    /// ssh://[USER@]HOST[:PORT][/PYTHON][?provider=NAME&threads=N], as the user wrote it.
    std::string address;
    std::string user;
    std::string host;
    std::string port;
    /// A name on the device's PATH, or a path that may start with "~/".
    std::string python = "python3";
    /// ONNX Runtime's execution provider; empty for the first that the device offers.
    std::string provider;
    /// 0 for one on each of the device's cores.
    int threads = 0;
    /// Whether the user has agreed to send samples there. Made-up inputs are sent otherwise.
    bool takesSamples = false;

    /// Throws an input error unless every part is made of characters that no shell interprets.
    static Device parse(const std::string& address, bool takesSamples = false);

    /// "ssh://USER@HOST:PORT"
    std::string name() const;
    /// Starts src/bridge/device_runner.py there, which then reads its sources.
    std::vector<std::string> command() const;
    /// What the user would type to log in.
    std::string login() const;

    bool operator==(const Device&) const = default;
};

} // namespace bitpress
