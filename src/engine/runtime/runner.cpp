#include "engine/runtime/runner.h"

#include <algorithm>
#include <chrono>

namespace bitpress {
namespace {

/// `budget` is in milliseconds.
std::vector<Timing> timeInTurns(const std::vector<TimedCall>& calls, int warmUpRounds,
                                int fewestRounds, double budget, const Job& job)
{
    constexpr int mostRounds = 201;

    // With several runtimes, one's spinning threads would take cores from the next.
    const bool mixesRuntimes = std::ranges::any_of(calls, [&](const TimedCall& call) {
        return call.runner.runtimeName() != calls[0].runner.runtimeName();
    });
    std::vector<std::vector<double>> times(calls.size());
    double spent = 0;
    for (int round = -warmUpRounds; round < fewestRounds || (round < mostRounds && spent < budget);
         ++round) {
        for (size_t i = 0; i < calls.size(); ++i) {
            if (mixesRuntimes) {
                calls[i].runner.time(calls[i].inputs, job); // untimed, to wake its threads
            }
            const double milliseconds = calls[i].runner.time(calls[i].inputs, job);
            if (mixesRuntimes) {
                calls[i].runner.parkThreads(job);
            }
            if (round >= 0) {
                times[i].push_back(milliseconds);
                spent += milliseconds;
            }
        }
    }
    std::vector<Timing> timings;
    for (const std::vector<double>& series : times) {
        std::vector<double> sorted = series;
        std::ranges::sort(sorted);
        timings.push_back({sorted[sorted.size() / 2], sorted.back(),
                           sorted[(sorted.size() - 1) * 95 / 100], series});
    }
    return timings;
}

} // namespace

double Runner::time(const std::vector<Tensor>& inputs, const Job& job)
{
    const auto start = std::chrono::steady_clock::now();
    run(inputs, job);
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
        .count();
}

std::vector<Timing> measureLatency(const std::vector<TimedCall>& calls, bool forWorstCase,
                                   const Job& job)
{
    return timeInTurns(calls, 3, forWorstCase ? 101 : 21, 1500, job);
}

std::vector<Timing> estimateLatency(const std::vector<TimedCall>& calls, const Job& job)
{
    return timeInTurns(calls, 2, 5, 400, job);
}

} // namespace bitpress
