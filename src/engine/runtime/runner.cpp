#include "engine/runtime/runner.h"

#include "engine/runtime/compute.h"
#include "engine/runtime/decoder.h"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace bitpress {
namespace {

/// An answer is some dozens of steps, so that a few rounds measure it as well as many calls.
constexpr int fewestRoundsOfAnswers = 7;

/// A call that does not generate is all first token.
AnswerTime timeOnce(const TimedCall& call, const Job& job)
{
    Decoder* decoder = call.runner.decoder();
    return decoder != nullptr ? decoder->timeAnswer(call.inputs, job)
                              : AnswerTime{call.runner.time(call.inputs, job)};
}

std::vector<double> sortedTotalsOf(const std::vector<AnswerTime>& rounds)
{
    std::vector<double> totals;
    std::ranges::transform(rounds, std::back_inserter(totals), &AnswerTime::total);
    std::ranges::sort(totals);
    return totals;
}

Timing timingOf(std::vector<AnswerTime> rounds)
{
    std::vector<double> totals;
    std::ranges::transform(rounds, std::back_inserter(totals), &AnswerTime::total);
    const std::vector<double> sorted = sortedTotalsOf(rounds);
    Timing timing{sorted[sorted.size() / 2], sorted.back(), sorted[(sorted.size() - 1) * 95 / 100],
                  totals};
    if (rounds.front().furtherTokens > 0) {
        timing.answer = rounds.front();
        for (const auto part : {&AnswerTime::firstToken, &AnswerTime::eachFurtherToken}) {
            std::ranges::sort(rounds, {}, part);
            *timing.answer.*part = rounds[rounds.size() / 2].*part;
        }
    }
    return timing;
}

/// Whether the median's 95% interval, by order statistics, is so narrow that further calls would
/// change no decision and hardly a printed digit.
bool hasSettled(const std::vector<AnswerTime>& rounds)
{
    constexpr double widestInterval = 0.02; // of the median
    const std::vector<double> sorted = sortedTotalsOf(rounds);
    const size_t middle = sorted.size() / 2;
    const size_t reach =
        std::min(static_cast<size_t>(std::sqrt(sorted.size())), (sorted.size() - 1) / 2);
    return sorted[middle + reach] - sorted[middle - reach] <= widestInterval * sorted[middle];
}

/// `budget` is in milliseconds.
std::vector<Timing> timeInTurns(const std::vector<TimedCall>& calls, int warmUpRounds,
                                int fewestRounds, double budget, const Job& job)
{
    constexpr int mostRounds = 201;

    const bool generates = !calls.empty() && calls[0].runner.decoder() != nullptr;
    if (generates) {
        warmUpRounds = 1;
        fewestRounds = std::min(fewestRounds, fewestRoundsOfAnswers);
    }
    // With several runtimes, one's spinning threads would take cores from the next.
    const bool mixesRuntimes = std::ranges::any_of(calls, [&](const TimedCall& call) {
        return call.runner.runtimeName() != calls[0].runner.runtimeName();
    });
    std::vector<std::vector<AnswerTime>> times(calls.size());
    double spent = 0;
    const auto wantsMore = [&](int round) {
        return round < mostRounds && spent < budget && !std::ranges::all_of(times, hasSettled);
    };
    for (int round = -warmUpRounds; round < fewestRounds || wantsMore(round); ++round) {
        for (size_t i = 0; i < calls.size(); ++i) {
            if (mixesRuntimes && !generates) {
                timeOnce(calls[i], job); // untimed, to wake its threads
            }
            const AnswerTime time = timeOnce(calls[i], job);
            if (mixesRuntimes) {
                calls[i].runner.parkThreads(job);
            }
            if (round >= 0) {
                times[i].push_back(time);
                spent += time.total();
            }
        }
    }
    std::vector<Timing> timings;
    std::ranges::transform(times, std::back_inserter(timings), timingOf);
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

int Runner::threads() const
{
    return threadCount();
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
