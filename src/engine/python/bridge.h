#pragma once

#include "engine/core/files.h"
#include "engine/core/installation.h"
#include "engine/core/job.h"
#include "engine/core/json.h"
#include "engine/core/subprocess.h"

#include <memory>
#include <string>

namespace bitpress {

struct Device;

/// A running Python process that answers requests, a line of JSON each way.
/// src/bridge/bitpress_bridge/protocol.py is the other side.
class Bridge {
public:
    /// `python` is an interpreter, or the folder of its environment.
    explicit Bridge(const fs::path& python = chosenPython());
    virtual ~Bridge() = default;
    Bridge(const Bridge&) = delete;
    Bridge& operator=(const Bridge&) = delete;

    /// Waits for the command's result. A Python failure becomes an Error with its cause in a
    /// sentence and the traceback as detail. After a stop, the bridge must not be used again.
    Json call(const std::string& command, const Json& arguments, const Job& job);
    /// Frees a loaded model before the next call, since a destructor cannot wait for an answer.
    void closeLater(const std::string& session) { m_closed.push_back(session); }

    // These do more only on another machine; see `DeviceBridge`.
    virtual const Device* device() const { return nullptr; }
    virtual std::string machine() const { return {}; }
    /// The path by which commands know a file. Those of one `folder` keep their relative paths.
    virtual std::string placeOf(const fs::path& file, const fs::path& folder) const;
    virtual void send(const fs::path& /*file*/, const std::string& /*place*/, const Job&) {}
    virtual void fetch(const std::string& /*place*/, const fs::path& /*file*/, const Job&) {}
    /// Says that a copy is no longer needed.
    virtual void discard(const std::string& /*place*/) {}

    static fs::path sourceFolder();
    /// A digest of the bridge's Python source, for use in cache keys.
    static std::string sourceDigest();

protected:
    explicit Bridge(std::unique_ptr<Subprocess> process) : m_process(std::move(process)) {}

    const Subprocess& process() const { return *m_process; }
    /// Sends a line, and waits for the result.
    Json exchange(const std::string& request, const Job& job);
    /// The error for a process that has exited, or else was killed or hangs, as `cause` says.
    virtual Error endedEarly(const std::optional<Error>& cause);
    virtual Error errorOf(const Json& failure) const;

private:
    std::string nextLine(const Job& job);

    fs::path m_python;
    std::unique_ptr<Subprocess> m_process;
    std::vector<std::string> m_closed;
};

} // namespace bitpress
