#include "engine/core/subprocess.h"

#include <reproc++/reproc.hpp>

#include <array>
#include <csignal>
#include <system_error>

namespace bitpress {
namespace {

constexpr reproc::milliseconds stopCheckInterval{50};
constexpr size_t keptErrorBytes = 16384;

void appendAvailable(reproc::process& process, reproc::stream stream, std::string& text)
{
    std::array<uint8_t, 8192> chunk{};
    const auto [size, error] = process.read(stream, chunk.data(), chunk.size());
    if (!error) {
        text.append(reinterpret_cast<const char*>(chunk.data()), size);
    }
}

} // namespace

struct Subprocess::Child {
    reproc::process process;
};

Subprocess::Subprocess(const std::vector<std::string>& arguments)
    : m_child(std::make_unique<Child>())
{
#ifdef SIGPIPE
    std::signal(SIGPIPE, SIG_IGN); // writing to a child that died must not end this program
#endif
    reproc::options options;
    options.redirect.err.type = reproc::redirect::pipe;
    // The first signal lets the child take its own children with it.
    options.stop = {{reproc::stop::terminate, reproc::milliseconds(300)},
                    {reproc::stop::kill, reproc::infinite},
                    {}};
    if (const std::error_code error = m_child->process.start(arguments, options)) {
        throw std::system_error(error);
    }
}

Subprocess::~Subprocess() = default;

void Subprocess::writeLine(const std::string& line)
{
    const std::string text = line + "\n";
    for (size_t sent = 0; sent < text.size();) {
        const auto [size, error] = m_child->process.write(
            reinterpret_cast<const uint8_t*>(text.data()) + sent, text.size() - sent);
        if (error) {
            return;
        }
        sent += size;
    }
}

std::optional<std::string> Subprocess::readLine(const Job& job)
{
    reproc::process& process = m_child->process;
    while (m_output.find('\n') == std::string::npos) {
        job.checkStop();
        const auto [events, error] =
            process.poll(reproc::event::out | reproc::event::err, stopCheckInterval);
        if (error && error != std::errc::interrupted) {
            job.checkStop(); // Ctrl+C reaches the child too
            return std::nullopt;
        }
        if ((events & reproc::event::out) != 0) {
            appendAvailable(process, reproc::stream::out, m_output);
        }
        if ((events & reproc::event::err) != 0) {
            appendAvailable(process, reproc::stream::err, m_errorOutput);
            if (m_errorOutput.size() > keptErrorBytes) {
                m_errorOutput.erase(0, m_errorOutput.size() - keptErrorBytes);
            }
        }
    }
    const size_t end = m_output.find('\n');
    std::string line = m_output.substr(0, end);
    m_output.erase(0, end + 1);
    return line;
}

} // namespace bitpress
