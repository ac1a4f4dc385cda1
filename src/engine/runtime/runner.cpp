#include "engine/runtime/runner.h"

#include <algorithm>
#include <chrono>

namespace bitpress {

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
    constexpr int warmUpRounds = 3;
    const int fewestRounds = forWorstCase ? 101 : 11;
    constexpr int mostRounds = 201;
    constexpr double budget = 1500; // ms

    std::vector<std::vector<double>> times(calls.size());
    double spent = 0;
    for (int round = -warmUpRounds; round < fewestRounds || (round < mostRounds && spent < budget);
         ++round) {
        for (size_t i = 0; i < calls.size(); ++i) {
            const double milliseconds = calls[i].runner.time(calls[i].inputs, job);
            if (round >= 0) {
                times[i].push_back(milliseconds);
                spent += milliseconds;
            }
        }
    }
    std::vector<Timing> timings;
    for (std::vector<double>& series : times) {
        std::ranges::sort(series);
        timings.push_back({series[series.size() / 2], series.back(), std::ssize(series)});
    }
    return timings;
}

} // namespace bitpress
