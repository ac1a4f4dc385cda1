#include "engine/python/device_bridge.h"

#include "engine/core/digest.h"
#include "engine/core/storage.h"
#include "engine/core/text.h"

#include <nlohmann/json.hpp>
#include <openssl/evp.h>

#include <utility>

namespace bitpress {
namespace {

/// Each part waits for its reply, so it must outweigh a round trip.
constexpr size_t bytesInPart = size_t{3} << 19U;
constexpr int sshFailed = 255;
constexpr int commandNotFound = 127;

std::string toBase64(std::string_view bytes)
{
    std::string text((bytes.size() + 2) / 3 * 4, '\0');
    EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()),
                    reinterpret_cast<const unsigned char*>(bytes.data()),
                    static_cast<int>(bytes.size()));
    return text;
}

std::string fromBase64(const std::string& text)
{
    std::string bytes(text.size(), '\0');
    const int count = EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                                      reinterpret_cast<const unsigned char*>(text.data()),
                                      static_cast<int>(text.size()));
    bytes.resize(std::max<int64_t>(count - std::ranges::count(text, '='), 0));
    return bytes;
}

Json runnerSources()
{
    Json sources;
    for (const char* file : {"device_runner.py", "main.py"}) {
        sources[file] = readFile(Bridge::sourceFolder() / file);
    }
    for (const std::string module : {"__init__", "protocol", "device", "sessions", "onnx_running",
                                     "torch_sessions", "pte_running", "compiled", "environment",
                                     "openvino_running", "llama_library", "llama_running"}) {
        const std::string file = "bitpress_bridge/" + module + ".py";
        sources[file] = readFile(Bridge::sourceFolder() / file);
    }
    return sources;
}

std::unique_ptr<Subprocess> startSsh(const Device& device)
{
    try {
        return std::make_unique<Subprocess>(device.command());
    } catch (const std::system_error& error) {
        throw workError(msg("Cannot start %1: %2.").with("ssh", error.code().message()),
                        msg("Install an OpenSSH client."));
    }
}

} // namespace

DeviceBridge::DeviceBridge(Device device, const Job& job)
    : Bridge(startSsh(device)), m_device(std::move(device))
{
    job.begin(msg("Connecting to %1").with(m_device.name()));
    exchange(runnerSources().dump(-1, ' ', /*ensure_ascii=*/true), job);
    m_hasStarted = true;
}

Error DeviceBridge::endedEarly(const std::optional<Error>& cause)
{
    m_hasEnded = true;
    const std::string said = trimmed(process().errorOutput());
    const std::string last = trimmed(said.substr(said.rfind('\n') + 1));
    const std::string name = m_device.name();
    const int code = cause ? sshFailed : process().exitCode();
    const Message why = cause ? cause->cause() : Message::verbatim(last);
    if (code == sshFailed) {
        return m_hasStarted
                   ? workError(msg("The connection to %1 was lost. %2").with(name, why),
                               msg("Check the network and the device, and try again."), said)
                   : workError(msg("Cannot connect to %1. %2").with(name, why),
                               msg("Make sure that \"%1\" logs in without asking anything. Accept "
                                   "the host's key there once, and give your own key to ssh-add.")
                                   .with(m_device.login()),
                               said);
    }
    if (m_hasStarted) {
        return workError(msg("The runtime on %1 has crashed: %2").with(name, why),
                         msg("Check that the device has memory to spare."), said);
    }
    return workError(code == commandNotFound
                         ? msg("%1 has no %2.").with(name, m_device.python)
                         : msg("Python does not start on %1: %2").with(name, why),
                     msg("It needs Python 3.8 or newer. To choose one, end the address with its "
                         "path, such as /~/venv/bin/python."),
                     said);
}

Error DeviceBridge::errorOf(const Json& failure) const
{
    if (failure.at("kind") != "missing_package") {
        const Error error = Bridge::errorOf(failure);
        return workError(msg("On %1: %2").with(m_device.name(), error.cause()), error.remedy(),
                         error.detail());
    }
    const std::string package = failure.at("cause");
    return workError(
        msg("%1 on %2 lacks the package %3.").with(m_device.python, m_device.name(), package),
        msg("Install it there with \"%1 -m pip install %2\", or end the address with "
            "the path of a Python that has it.")
            .with(m_device.python, package));
}

void DeviceBridge::requireRuntime(const std::string& module, const Job& job)
{
    const Json facts = call("describe_runtime", {{"module", module}}, job);
    m_machine = facts.at("machine");
    const std::vector<std::string> offered = facts.at("providers");
    if (m_device.provider.empty() || offered.empty()) {
        return;
    }
    const auto found = std::ranges::find(offered, toLower(m_device.provider),
                                         [](const std::string& name) { return toLower(name); });
    if (found == offered.end()) {
        throw workError(msg("The runtime on %1 has no provider %2, only %3.")
                            .with(m_device.name(), m_device.provider, join(offered)),
                        msg("Name one of those, or install a build that has it."));
    }
    m_device.provider = *found;
}

std::string DeviceBridge::placeOf(const fs::path& file, const fs::path& folder) const
{
    constexpr size_t digits = 12;
    return (sha256(folder.string()).substr(0, digits) / file.lexically_relative(folder)).string();
}

void DeviceBridge::send(const fs::path& file, const std::string& place, const Job& job)
{
    if (!m_discarded.empty()) {
        call("remove_files", {{"files", std::exchange(m_discarded, {})}}, job);
    }
    const Storage content = Storage::map(file);
    const std::string_view bytes = content.view();
    size_t done = 0;
    do {
        const std::string_view part = bytes.substr(done, bytesInPart);
        call("write_part", {{"file", place}, {"offset", done}, {"data", toBase64(part)}}, job);
        done += part.size();
        if (job.onProgress) {
            job.onProgress({.stage = msg("Sending %1").with(file.filename().string()),
                            .done = static_cast<int64_t>(done),
                            .total = std::ssize(bytes),
                            .unit = Progress::Unit::Bytes});
        }
    } while (done < bytes.size());
}

void DeviceBridge::fetch(const std::string& place, const fs::path& file, const Job& job)
{
    OutputFile copy(file);
    for (size_t done = 0; done % bytesInPart == 0;) {
        const std::string part = fromBase64(
            call("read_part", {{"file", place}, {"offset", done}, {"size", bytesInPart}}, job));
        if (part.empty() || !copy.write(part.data(), part.size())) {
            break;
        }
        done += part.size();
    }
    copy.closeWithoutWaiting();
}

} // namespace bitpress
