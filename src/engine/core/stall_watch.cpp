#include "engine/core/stall_watch.h"

#include "engine/core/files.h"
#include "engine/core/text.h"

#include <cstdlib>
#include <fstream>
#include <utility>

namespace bitpress {
namespace {

// CPU ticks of 10 ms that count as work. Idle threads that wake now and then use fewer.
constexpr int64_t fewestTicksOfWork = 3;

/// CPU ticks used by the leader and its process group, including their reaped children.
std::optional<int64_t> ticksOfGroup(int leader)
{
    const std::string id = std::to_string(leader);
    std::optional<int64_t> ticks;
    std::error_code error;
    for (fs::directory_iterator entry("/proc", error); entry != fs::directory_iterator();
         entry.increment(error)) {
        std::string line;
        std::getline(std::ifstream(entry->path() / "stat"), line);
        // The fields after the parenthesized name: state, ppid, pgrp, …; see proc(5).
        const std::vector<std::string> fields = split(line.substr(line.rfind(')') + 1), ' ');
        if (line.find(')') != std::string::npos && fields.size() > 15 &&
            (entry->path().filename() == id || fields[3] == id)) {
            for (size_t field = 12; field <= 15; ++field) {
                ticks = ticks.value_or(0) + std::stoll(fields[field]);
            }
        }
    }
    return ticks;
}

} // namespace

std::chrono::seconds StallWatch::patience()
{
    const char* text = std::getenv("BITPRESS_PATIENCE");
    const long seconds = text != nullptr ? std::strtol(text, nullptr, 10) : 0;
    return std::chrono::seconds(seconds > 0 ? std::min(seconds, 1'000'000'000L) : 300);
}

void StallWatch::noteSignOfLife()
{
    m_since = std::chrono::steady_clock::now();
    m_ticks.reset();
}

bool StallWatch::hasStalled()
{
    const auto now = std::chrono::steady_clock::now();
    if (now - m_since < (m_ticks ? patience() : std::chrono::seconds(1))) {
        return false;
    }
    m_since = now;
    const std::optional<int64_t> before = std::exchange(m_ticks, ticksOfGroup(m_process));
    return before && m_ticks && std::abs(*m_ticks - *before) < fewestTicksOfWork;
}

} // namespace bitpress
