#pragma once

#include "engine/core/installation.h"
#include "engine/core/job.h"
#include "engine/core/json.h"
#include "engine/core/subprocess.h"

#include <memory>
#include <string>

namespace bitpress {

/// A running Python process that answers requests, a line of JSON each way.
/// src/bridge/bitpress_bridge/protocol.py is the other side.
class Bridge {
public:
    /// `python` is an interpreter, or the folder of its environment.
    explicit Bridge(const std::filesystem::path& python = chosenPython());

    /// Waits for the command's result. A Python failure becomes an Error with its cause in a
    /// sentence and the traceback as detail. After a stop, the bridge must not be used again.
    Json call(const std::string& command, const Json& arguments, const Job& job);

    /// A digest of the bridge's Python source, for use in cache keys.
    static std::string sourceDigest();

private:
    std::filesystem::path m_python;
    std::unique_ptr<Subprocess> m_process;
};

} // namespace bitpress
