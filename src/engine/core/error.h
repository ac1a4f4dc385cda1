#pragma once

#include "engine/core/message.h"

#include <exception>
#include <stdexcept>
#include <string>

namespace bitpress {

/// Thrown inside the engine and caught once, at the job's boundary.
class Error : public std::runtime_error {
public:
    /// `NeedsConsent`: the work would run code named by a checkpoint that the user has not trusted.
    enum class Kind { BadInput, NeedsConsent, WorkFailed, Cancelled };

    Error(Kind kind, Message cause, Message remedy = {}, std::string detail = {});

    /// Converts an exception that a job threw into an Error.
    static Error from(const std::exception_ptr& exception);

    Kind kind() const { return m_kind; }
    const Message& cause() const { return m_cause; }
    const Message& remedy() const { return m_remedy; }
    /// A library's error text or a traceback; may be long, and is not translated.
    const std::string& detail() const { return m_detail; }

private:
    Kind m_kind;
    Message m_cause;
    Message m_remedy;
    std::string m_detail;
};

/// An error for invalid input from the user.
Error inputError(Message cause, Message remedy, std::string detail = {});
/// The input was acceptable, but the work failed or a check did not hold.
Error workError(Message cause, Message remedy, std::string detail = {});
Error cancelled();

} // namespace bitpress
