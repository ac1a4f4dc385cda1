#include "engine/python/bridge.h"

#include "engine/core/digest.h"
#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/python/wording.h"

#include <nlohmann/json.hpp>

#include <map>
#include <set>
#include <utility>

namespace bitpress {
namespace {

constexpr int protocolVersion = 1;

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
            m_python.string(), flags, (sourceFolder() / "main.py").string()});
    } catch (const std::system_error& error) {
        throw inputError(msg("Cannot start %1: %2.").with(m_python, error.code().message()),
                         chooseAnotherPython());
    }
}

Json Bridge::call(const std::string& command, const Json& arguments, const Job& job)
{
    if (!m_closed.empty()) {
        call("close_sessions", {{"sessions", std::exchange(m_closed, {})}}, job);
    }
    const Json request{
        {"protocol", protocolVersion}, {"command", command}, {"arguments", arguments}};
    return exchange(request.dump(-1, ' ', false, Json::error_handler_t::replace), job);
}

std::string Bridge::nextLine(const Job& job)
{
    std::optional<Error> cause;
    try {
        if (std::optional<std::string> line = m_process->readLine(job)) {
            return std::move(*line);
        }
    } catch (const Error& error) {
        if (error.kind() != Error::Kind::WorkFailed) {
            throw;
        }
        cause = error;
    }
    throw endedEarly(cause);
}

Json Bridge::exchange(const std::string& request, const Job& job)
{
    m_process->writeLine(request);
    while (true) {
        // Other output, such as a start-up script's greeting, is ignored.
        Json reply = Json::parse(nextLine(job), nullptr, /*allow_exceptions=*/false);
        if (reply.contains("result")) {
            return std::move(reply["result"]);
        }
        if (reply.contains("failure")) {
            throw errorOf(reply["failure"]);
        }
        if (reply.contains("progress")) {
            passOnProgress(reply["progress"], job);
        }
    }
}

Error Bridge::endedEarly(const std::optional<Error>& cause)
{
    return cause.value_or(workError(msg("%1 ended without an answer.").with(m_python),
                                    chooseAnotherPython(), m_process->errorOutput()));
}

Error Bridge::errorOf(const Json& failure) const
{
    return errorFromPython(failure, m_python);
}

std::string Bridge::placeOf(const fs::path& file, const fs::path& /*folder*/) const
{
    return file.string();
}

fs::path Bridge::sourceFolder()
{
    return resourceFolder() / "bridge";
}

std::string Bridge::sourceDigest()
{
    std::set<fs::path> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(sourceFolder())) {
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
