#pragma once

#include "engine/core/job.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace bitpress {

/// A child process that exchanges lines of text. The destructor kills it, along with its process
/// group if it leads one.
class Subprocess {
public:
    /// The arguments reach the program as they are; no shell is involved.
    /// Throws std::system_error if the program cannot be started.
    explicit Subprocess(const std::vector<std::string>& arguments);
    ~Subprocess();
    Subprocess(const Subprocess&) = delete;
    Subprocess& operator=(const Subprocess&) = delete;

    /// Queues a line for the next `readLine` to send, since writing to a hung child would block.
    void writeLine(const std::string& line);
    /// Waits for a line of standard output, checking for a stop; nullopt once the child has exited.
    /// Throws a work error if a signal kills the child, or if it hangs (see `StallWatch`).
    std::optional<std::string> readLine(const Job& job);
    /// Valid once `readLine` has given nullopt.
    int exitCode() const;
    /// The tail of the child's standard error.
    const std::string& errorOutput() const { return m_errorOutput; }

private:
    enum class Traffic { Some, None, Closed };

    /// Polls the pipes once with a short timeout, sending and receiving what is ready.
    Traffic exchange();

    struct Child;
    std::unique_ptr<Child> m_child;
    std::string m_program;
    std::string m_input;
    std::string m_output;
    std::string m_errorOutput;
};

} // namespace bitpress
