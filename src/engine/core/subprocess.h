#pragma once

#include "engine/core/job.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace bitpress {

/// A child process that exchanges lines of text. It is killed when this object goes, and if it
/// leads a process group, that group with it.
class Subprocess {
public:
    /// The arguments reach the program as they are; no shell is involved.
    /// Throws std::system_error if the program cannot be started.
    explicit Subprocess(const std::vector<std::string>& arguments);
    ~Subprocess();
    Subprocess(const Subprocess&) = delete;
    Subprocess& operator=(const Subprocess&) = delete;

    /// It is sent during the next `readLine`, since a child that hangs takes nothing.
    void writeLine(const std::string& line);
    /// Waits for a line of standard output, heeding a stop. Nothing once the child has ended.
    /// Throws a work error if the child is killed, or neither speaks nor computes for a long time.
    std::optional<std::string> readLine(const Job& job);
    /// The end of what the child has written to standard error.
    const std::string& errorOutput() const { return m_errorOutput; }

private:
    enum class Traffic { Some, None, Closed };

    /// Waits only briefly.
    Traffic exchange();

    struct Child;
    std::unique_ptr<Child> m_child;
    std::string m_program;
    std::string m_input;
    std::string m_output;
    std::string m_errorOutput;
};

} // namespace bitpress
