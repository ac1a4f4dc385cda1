#pragma once

#include "engine/core/job.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace bitpress {

/// A child process that exchanges lines of text. It is killed when this object goes.
class Subprocess {
public:
    /// The arguments reach the program as they are; no shell is involved.
    /// Throws std::system_error if the program cannot be started.
    explicit Subprocess(const std::vector<std::string>& arguments);
    ~Subprocess();
    Subprocess(const Subprocess&) = delete;
    Subprocess& operator=(const Subprocess&) = delete;

    /// A child that has ended shows in the next `readLine`.
    void writeLine(const std::string& line);
    /// Waits for a line of standard output, heeding a stop. Nothing once the child has ended.
    std::optional<std::string> readLine(const Job& job);
    /// The end of what the child has written to standard error.
    const std::string& errorOutput() const { return m_errorOutput; }

private:
    struct Child;
    std::unique_ptr<Child> m_child;
    std::string m_output;
    std::string m_errorOutput;
};

} // namespace bitpress
