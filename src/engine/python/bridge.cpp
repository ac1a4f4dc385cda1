#include "engine/python/bridge.h"

#include "engine/core/digest.h"
#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/python/wording.h"

#include <nlohmann/json.hpp>

#include <map>
#include <set>

namespace bitpress {
namespace {

constexpr int protocolVersion = 1;

fs::path bridgeFolder()
{
    return resourceFolder() / "bridge";
}

Message titleOfStage(const std::string& stage)
{
    static const std::map<std::string, Message> titles{
        {"checking", msg("Importing packages")},
        {"downloading", msg("Downloading")},
        {"loading", msg("Building the model in Python")},
        {"tracing", msg("Capturing the model's graph")},
        {"trying_sizes", msg("Comparing the graph with the Python model")},
        {"saving", msg("Saving the capture")},
        {"lowering", msg("Lowering with ExecuTorch")},
        {"creating_environment", msg("Creating an environment")},
        {"installing", msg("Downloading and installing, which takes some minutes")},
        {"comparing_families", msg("Comparing with families of architectures")},
        {"comparing_architectures", msg("Comparing with architectures")},
    };
    return titles.at(stage);
}

void passOnProgress(const Json& progress, const Job& job)
{
    const std::string stage = progress.at("stage");
    if (job.onProgress) {
        job.onProgress(
            {.stage = titleOfStage(stage),
             .done = progress.at("done"),
             .total = progress.at("total"),
             .unit = stage == "downloading" ? Progress::Unit::Bytes : Progress::Unit::Steps});
    }
}

} // namespace

Bridge::Bridge(const fs::path& python)
    : m_python(fs::is_directory(python) ? python / "bin" / "python" : python)
{
    try {
        // -B: the installation may be read-only, and must stay as it was installed.
        // -E and -s: the packages of the user's own Python would replace the bundled ones.
        const char* flags = m_python == bundledPython() ? "-BEs" : "-B";
        m_process = std::make_unique<Subprocess>(std::vector<std::string>{
            m_python.string(), flags, (bridgeFolder() / "main.py").string()});
    } catch (const std::system_error& error) {
        throw inputError(msg("Cannot start %1: %2.").with(m_python, error.code().message()),
                         chooseAnotherPython());
    }
}

Json Bridge::call(const std::string& command, const Json& arguments, const Job& job)
{
    const Json request{
        {"protocol", protocolVersion}, {"command", command}, {"arguments", arguments}};
    m_process->writeLine(request.dump(-1, ' ', false, Json::error_handler_t::replace));
    while (const std::optional<std::string> line = m_process->readLine(job)) {
        // Other output, such as a start-up script's greeting, is ignored.
        const Json reply = Json::parse(*line, nullptr, /*allow_exceptions=*/false);
        if (reply.contains("result")) {
            return reply["result"];
        }
        if (reply.contains("failure")) {
            throw errorFromPython(reply["failure"], m_python);
        }
        if (reply.contains("progress")) {
            passOnProgress(reply["progress"], job);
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
