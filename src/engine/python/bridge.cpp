#include "engine/python/bridge.h"

#include "engine/core/digest.h"
#include "engine/core/error.h"
#include "engine/core/files.h"

#include <nlohmann/json.hpp>

#include <set>

namespace bitpress {
namespace {

constexpr int protocolVersion = 1;

fs::path bridgeFolder()
{
    return resourceFolder() / "bridge";
}

Message chooseAnotherPython()
{
    return msg("Set BITPRESS_PYTHON to a Python, 3.10 or newer, that has torch.");
}

Error errorFrom(const Json& failure, const fs::path& python)
{
    const std::string kind = failure.at("kind");
    const std::string cause = failure.at("cause");
    const std::string traceback = failure.value("traceback", "");
    if (kind == "missing_package") {
        return workError(msg("%1 lacks the package %2.").with(python, cause),
                         msg("Install it there, or set BITPRESS_PYTHON to a Python that has it."),
                         traceback);
    }
    if (kind == "hub_unavailable") {
        return inputError(msg("The model cannot be fetched from the hub: %1").with(cause),
                          msg("Check the name and the network, or open a downloaded folder."),
                          traceback);
    }
    if (kind == "unusable_model") {
        return inputError(msg("The model cannot be loaded: %1").with(cause),
                          msg("Check that its files are complete, or export it yourself with "
                              "torch.export and open the .pt2 file."),
                          traceback);
    }
    return workError(msg("Python failed: %1").with(cause), msg("The traceback shows where."),
                     traceback);
}

} // namespace

Bridge::Bridge(const fs::path& python) : m_python(python)
{
    try {
        // -B: the installation may be read-only, and must stay as it was installed.
        m_process = std::make_unique<Subprocess>(
            std::vector<std::string>{python.string(), "-B", (bridgeFolder() / "main.py").string()});
    } catch (const std::system_error& error) {
        throw workError(msg("Cannot start %1: %2.").with(python, error.code().message()),
                        chooseAnotherPython());
    }
}

Json Bridge::call(const std::string& command, const Json& arguments, const Job& job)
{
    const Json request{
        {"protocol", protocolVersion}, {"command", command}, {"arguments", arguments}};
    m_process->writeLine(request.dump());
    while (const std::optional<std::string> line = m_process->readLine(job)) {
        // Anything else on the output, such as a start-up script's greeting, is passed over.
        const Json reply = Json::parse(*line, nullptr, /*allow_exceptions=*/false);
        if (reply.contains("result")) {
            return reply["result"];
        }
        if (reply.contains("failure")) {
            throw errorFrom(reply["failure"], m_python);
        }
    }
    throw workError(msg("%1 ended without an answer.").with(m_python), chooseAnotherPython(),
                    m_process->errorOutput());
}

std::string Bridge::sourceDigest()
{
    std::set<fs::path> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(bridgeFolder())) {
        if (entry.path().extension() == ".py") {
            files.insert(entry.path());
        }
    }
    std::string source;
    for (const fs::path& file : files) {
        source += readFile(file);
    }
    return sha256(source);
}

} // namespace bitpress
