#pragma once

#include "engine/core/error.h"
#include "engine/core/job.h"

#include <stop_token>
#include <string>
#include <thread>
#include <vector>

namespace bitpress::cli {

/// Shows a job's progress on standard error: a bar on a terminal, otherwise a line per stage. While
/// it exists, Ctrl+C stops the job cleanly, and a second one ends the program at once.
class Console {
public:
    Console();
    ~Console();
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;

    Job job();
    const std::vector<Notice>& notices() const { return m_notices; }

    void clearProgress();
    void showError(const Error& error, bool withDetail);

private:
    void showProgress(const Progress& progress);
    void showLearning(const LearningPoint& point);
    void showNotice(const Notice& notice);

    bool m_isTerminal;
    bool m_barShown = false;
    std::string m_stage;
    std::vector<Notice> m_notices;
    std::stop_source m_stop;
    std::jthread m_signalWatcher;
};

/// Replaces control characters, so that a name from a file cannot drive the terminal.
std::string printable(std::string text);

} // namespace bitpress::cli
