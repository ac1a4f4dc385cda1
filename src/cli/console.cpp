#include "cli/console.h"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <format>
#include <iostream>

#include <unistd.h>

namespace bitpress::cli {
namespace {

constexpr int64_t barCells = 24;

std::atomic<bool> interrupted{false};

extern "C" void onInterrupt(int signal)
{
    interrupted = true;
    std::signal(signal, SIG_DFL);
}

std::string progressLine(const Progress& progress)
{
    if (progress.total == 0) {
        return progress.stage.text() + "…";
    }
    std::string bar;
    for (int64_t cell = 0; cell < barCells; ++cell) {
        bar += cell < progress.done * barCells / progress.total ? "█" : "░";
    }
    return std::format("{} {} {}", progress.stage.text(), bar, progress.amount().text());
}

} // namespace

std::string printable(std::string text)
{
    std::ranges::replace_if(text, [](char c) { return c >= 0 && c < ' ' && c != '\n'; }, '?');
    return text;
}

Console::Console() : m_isTerminal(isatty(STDERR_FILENO) != 0)
{
    std::signal(SIGINT, onInterrupt);
    std::signal(SIGTERM, onInterrupt);
    // `request_stop` runs callbacks, which is unsafe in a signal handler, so a thread polls.
    m_signalWatcher = std::jthread([this](const std::stop_token& finished) {
        while (!finished.stop_requested() && !interrupted) {
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
        m_stop.request_stop();
    });
}

Console::~Console()
{
    clearProgress();
}

Job Console::job()
{
    return {.stop = m_stop.get_token(),
            .onProgress = std::bind_front(&Console::showProgress, this),
            .onNotice = std::bind_front(&Console::showNotice, this),
            .onLearning = std::bind_front(&Console::showLearning, this)};
}

void Console::showLearning(const LearningPoint& point)
{
    clearProgress();
    std::cerr << std::format("{:3.0f}% learned, held-out loss {:.3g}\n", 100 * point.progress,
                             point.loss);
}

void Console::clearProgress()
{
    if (std::exchange(m_barShown, false)) {
        std::cerr << "\r\033[K";
    }
}

void Console::showProgress(const Progress& progress)
{
    if (progress.stage.empty()) {
        clearProgress();
    } else if (m_isTerminal) {
        // Wrapping is off for the line, so that a narrow terminal does not scroll.
        std::cerr << "\r\033[?7l" + printable(progressLine(progress)) + "\033[K\033[?7h";
        m_barShown = true;
    } else if (std::exchange(m_stage, progress.stage.text()) != progress.stage.text()) {
        std::cerr << printable(m_stage) << '\n';
    }
}

void Console::showNotice(const Notice& notice)
{
    clearProgress();
    m_notices.push_back(notice);
    std::cerr << (notice.level == Notice::Level::Warning ? "warning: " : "note: ")
              << printable(notice.text.text()) << '\n';
}

void Console::showError(const Error& error, bool withDetail)
{
    clearProgress();
    std::cerr << (error.kind() == Error::Kind::Cancelled ? "" : "error: ")
              << printable(error.what()) << '\n';
    if (!error.detail().empty()) {
        std::cerr << (withDetail ? printable(error.detail()) : "Add --verbose for the details.")
                  << '\n';
    }
}

} // namespace bitpress::cli
