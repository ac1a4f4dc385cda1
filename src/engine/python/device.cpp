#include "engine/python/device.h"

#include "engine/core/error.h"
#include "engine/core/text.h"

#include <regex>

namespace bitpress {
namespace {

constexpr size_t longestAddress = 1024;
constexpr int highestPort = 65535;

/// Reads one line and runs it. In single quotes, it means the same to sh, csh and fish.
constexpr const char* runnerStart = "-B -c 'import json,sys;sources=json.loads(input());"
                                    "exec(sources[\"device_runner.py\"]);sys.exit(run(sources))'";

std::vector<std::string> destinationOf(const Device& device)
{
    std::vector<std::string> words;
    if (!device.port.empty()) {
        words = {"-p", device.port};
    }
    words.push_back((device.user.empty() ? "" : device.user + "@") + device.host);
    return words;
}

} // namespace

Device Device::parse(const std::string& address, bool takesSamples)
{
    // No part starts with "-", and ssh itself may hand the user and the host to a ProxyCommand.
    static const std::regex form(R"(ssh://(?:(\w[\w.-]*)@)?(?:(\w[\w.-]*)|\[([0-9a-fA-F:.]+)\]))"
                                 R"((?::(\d{1,5}))?(?:/(~/)?([\w./+-]*))?(?:\?(.*))?)");
    static const std::regex setting(R"(provider=(\w+?)(?:ExecutionProvider)?|threads=(\d{1,4}))");
    const auto refusal = [&] {
        return inputError(msg("\"%1\" is not the address of a device.").with(address),
                          msg("Write ssh://HOST, or in full "
                              "ssh://USER@HOST:PORT/PATH/OF/python?provider=NAME&threads=N, with "
                              "letters, digits, \".\", \"_\" and \"-\" in its names."));
    };
    std::smatch parts;
    if (address.size() > longestAddress || !std::regex_match(address, parts, form) ||
        (parts[4].matched && (std::stoi(parts[4]) == 0 || std::stoi(parts[4]) > highestPort))) {
        throw refusal();
    }
    Device device{.address = address,
                  .user = parts[1],
                  .host = parts[2].matched ? parts[2] : parts[3],
                  .port = parts[4],
                  .takesSamples = takesSamples};
    if (parts[6].length() > 0) {
        device.python = (parts[5].matched ? "~/" : "/") + parts[6].str();
    }
    for (const std::string& text :
         parts[7].matched ? split(parts[7].str(), '&') : std::vector<std::string>()) {
        std::smatch value;
        if (!std::regex_match(text, value, setting)) {
            throw refusal();
        }
        device.provider = value[1].matched ? value[1] : device.provider;
        device.threads = value[2].matched ? std::stoi(value[2]) : device.threads;
    }
    return device;
}

std::string Device::name() const
{
    return address.substr(0, address.find_first_of("/?", std::string_view("ssh://").size()));
}

std::vector<std::string> Device::command() const
{
    // Nothing can answer a question, and a dead line must not look like a long computation.
    std::vector<std::string> words{"ssh", "-T", "-a", "-x"};
    for (const char* option :
         {"BatchMode=yes", "ConnectTimeout=20", "ServerAliveInterval=10", "ServerAliveCountMax=3",
          "ClearAllForwardings=yes", "RemoteCommand=none"}) {
        words.insert(words.end(), {"-o", option});
    }
    std::ranges::copy(destinationOf(*this), std::back_inserter(words));
    words.push_back(python + " " + runnerStart);
    return words;
}

std::string Device::login() const
{
    return "ssh " + join(destinationOf(*this), " ");
}

} // namespace bitpress
