#include "engine/core/subprocess.h"

#include "engine/core/error.h"
#include "engine/core/stall_watch.h"

#include <reproc++/reproc.hpp>

#include <array>
#include <csignal>
#include <cstring>
#include <system_error>
#include <thread>

#include <sys/wait.h>

namespace bitpress {
namespace {

constexpr reproc::milliseconds stopCheckInterval{50};
constexpr size_t keptErrorBytes = 16384;

void appendAvailable(reproc::process& process, reproc::stream stream, std::string& text)
{
    std::array<uint8_t, 65536> chunk{};
    const auto [size, error] = process.read(stream, chunk.data(), chunk.size());
    if (!error) {
        text.append(reinterpret_cast<const char*>(chunk.data()), size);
    }
}

/// Nullopt while the child runs; then the signal that killed it, or 0 if it exited. The pipes
/// cannot show this, since the child's own children may keep them open.
std::optional<int> endOf(int child)
{
    siginfo_t facts{};
    if (waitid(P_PID, child, &facts, WEXITED | WNOHANG | WNOWAIT) == 0 && facts.si_pid == 0) {
        return std::nullopt;
    }
    return facts.si_code == CLD_EXITED ? 0 : facts.si_status;
}

} // namespace

struct Subprocess::Child {
    reproc::process process;
    int id = 0;
};

Subprocess::Subprocess(const std::vector<std::string>& arguments)
    : m_child(std::make_unique<Child>()), m_program(arguments.at(0))
{
    std::signal(SIGPIPE, SIG_IGN); // writing to a child that died must not end this program
    reproc::options options;
    options.redirect.err.type = reproc::redirect::pipe;
    options.nonblocking = true;
    options.stop = {{reproc::stop::kill, reproc::infinite}, {}, {}};
    if (const std::error_code error = m_child->process.start(arguments, options)) {
        throw std::system_error(error);
    }
    m_child->id = m_child->process.pid().first;
}

Subprocess::~Subprocess()
{
    kill(-m_child->id, SIGKILL); // the child is not reaped yet, so its id cannot be reused
}

int Subprocess::exitCode() const
{
    siginfo_t facts{};
    waitid(P_PID, m_child->id, &facts, WEXITED | WNOHANG | WNOWAIT);
    return facts.si_status;
}

void Subprocess::writeLine(const std::string& line)
{
    m_input += line + "\n";
}

Subprocess::Traffic Subprocess::exchange()
{
    namespace event = reproc::event;
    reproc::process& process = m_child->process;
    const auto [events, error] = process.poll(
        event::out | event::err | (m_input.empty() ? 0 : event::in), stopCheckInterval);
    if (error) {
        return error == std::errc::interrupted ? Traffic::None : Traffic::Closed;
    }
    if ((events & event::in) != 0) {
        const auto [size, failure] =
            process.write(reinterpret_cast<const uint8_t*>(m_input.data()), m_input.size());
        m_input.erase(0,
                      !failure ? size : (failure == std::errc::broken_pipe ? m_input.size() : 0));
    }
    if ((events & event::out) != 0) {
        appendAvailable(process, reproc::stream::out, m_output);
    }
    if ((events & event::err) != 0) {
        appendAvailable(process, reproc::stream::err, m_errorOutput);
        if (m_errorOutput.size() > keptErrorBytes) {
            m_errorOutput.erase(0, m_errorOutput.size() - keptErrorBytes);
        }
    }
    return events == 0 ? Traffic::None : Traffic::Some;
}

std::optional<std::string> Subprocess::readLine(const Job& job)
{
    StallWatch watch(m_child->id);
    for (size_t searched = 0; m_output.find('\n', searched) == std::string::npos;) {
        searched = m_output.size();
        // Check for exit before reading, so that the child's last output is not missed.
        const std::optional<int> signal = endOf(m_child->id);
        const Traffic traffic = exchange();
        job.checkStop(); // first, since Ctrl+C also kills the child
        if (traffic == Traffic::Some) {
            watch.noteSignOfLife();
        } else if (signal == 0) {
            return std::nullopt;
        } else if (signal) {
            throw workError(
                msg("%1 was ended by signal %2 (%3).").with(m_program, *signal, strsignal(*signal)),
                msg("Check that there is memory and disk space to spare, and try again."),
                m_errorOutput);
        } else if (watch.hasStalled()) {
            throw workError(msg("%1 hangs: it has neither answered nor computed for %2 s.")
                                .with(m_program, StallWatch::patience().count()),
                            msg("Try again. If it rightly waits so long, set BITPRESS_PATIENCE to "
                                "more seconds."),
                            m_errorOutput);
        } else if (traffic == Traffic::Closed) {
            std::this_thread::sleep_for(stopCheckInterval / 10); // it is about to exit
        }
    }
    const size_t end = m_output.find('\n');
    std::string line = m_output.substr(0, end);
    m_output.erase(0, end + 1);
    return line;
}

} // namespace bitpress
