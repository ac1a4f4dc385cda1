#include "engine/core/error.h"

#include "engine/core/text.h"

#include <new>

namespace bitpress {

Error::Error(Kind kind, Message cause, Message remedy, std::string detail)
    : std::runtime_error(remedy.empty() ? cause.text() : cause.text() + " " + remedy.text()),
      m_kind(kind), m_cause(std::move(cause)), m_remedy(std::move(remedy)),
      m_detail(std::move(detail))
{
}

Error Error::from(const std::exception_ptr& exception)
{
    try {
        std::rethrow_exception(exception);
    } catch (const Error& error) {
        return error;
    } catch (const std::bad_alloc&) {
        return workError(msg("There is not enough memory."),
                         msg("Lower the batch size, or close other programs."));
    } catch (const std::filesystem::filesystem_error& error) {
        return workError(msg("Cannot use %1: %2.").with(error.path1(), error.code().message()),
                         msg("Check the path, its permissions and the free space."));
    } catch (const std::exception& error) {
        return workError(msg("Unexpected failure: %1").with(firstLine(error.what())),
                         msg("This may be a fault in Bitpress; please report it."), error.what());
    }
}

Error inputError(Message cause, Message remedy, std::string detail)
{
    return {Error::Kind::BadInput, std::move(cause), std::move(remedy), std::move(detail)};
}

Error workError(Message cause, Message remedy, std::string detail)
{
    return {Error::Kind::WorkFailed, std::move(cause), std::move(remedy), std::move(detail)};
}

Error cancelled()
{
    return {Error::Kind::Cancelled, msg("Stopped.")};
}

} // namespace bitpress
