#pragma once

#include "engine/core/message.h"

#include <exception>
#include <stdexcept>
#include <string>

namespace bitpress {

/// Thrown inside the engine and caught once, at the job's boundary.
class Error : public std::runtime_error {
public:
    /// `NeedsConsent`: the work would run code that a checkpoint names, and nobody has agreed.
    enum class Kind { BadInput, NeedsConsent, WorkFailed, Cancelled };

    Error(Kind kind, Message cause, Message remedy = {}, std::string detail = {});

    /// Whatever a job threw, as an Error.
    static Error from(const std::exception_ptr& exception);

    Kind kind() const { return m_kind; }
    const Message& cause() const { return m_cause; }
    const Message& remedy() const { return m_remedy; }
    /// A library's own words or a traceback; may be long, and is not translated.
    const std::string& detail() const { return m_detail; }

private:
    Kind m_kind;
    Message m_cause;
    Message m_remedy;
    std::string m_detail;
};

/// Something that the user gave is wrong.
Error inputError(Message cause, Message remedy, std::string detail = {});
/// The input was acceptable, but the work failed or a check did not hold.
Error workError(Message cause, Message remedy, std::string detail = {});
Error cancelled();

} // namespace bitpress
