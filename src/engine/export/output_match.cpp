#include "engine/export/output_match.h"

#include "engine/core/text.h"
#include "engine/metrics/row_matching.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace bitpress {
namespace {

/// In decibels.
constexpr double tolerance = 1;
constexpr double mostByChance = 3;
constexpr double flawlessInFloat16 = 40;

} // namespace

bool OutputMatch::holds() const
{
    if (isCounted) {
        // Near ties round either way, so correct runtimes agree only roughly on the count.
        const auto expected = static_cast<double>(simulatedChanges);
        return static_cast<double>(actualChanges) <= (1.5 * expected) + (3 * std::sqrt(expected)) +
                                                         (1e-3 * static_cast<double>(values)) + 2;
    }
    const bool finite = actualSqnr > -highestDecibels;
    if (choosesPrecision) {
        return finite && actualSqnr > std::min(flawlessInFloat16, simulatedSqnr - tolerance);
    }
    return finite && (actualSqnr > flawless || std::abs(actualSqnr - simulatedSqnr) <= tolerance);
}

bool OutputMatch::isUndecided() const
{
    // One very bad sample can widen the interval without bound, so `isFarWorse` is excluded.
    return !holds() && !isCounted && !isFarWorse() &&
           std::abs(actualSqnr - simulatedSqnr) <= tolerance + uncertainty;
}

bool OutputMatch::isFarWorse() const
{
    return !holds() && (isCounted || actualSqnr < simulatedSqnr - mostByChance);
}

bool OutputMatch::isFilesOwnFault() const
{
    return isFarWorse() && (isCounted ? simulatedChanges == 0 : simulatedSqnr > flawless);
}

Message OutputMatch::summary() const
{
    return isCounted
               ? msg("the output \"%1\" differs from float in %2 of %3 values, and simulated in %4")
                     .with(name, actualChanges, values, simulatedChanges)
               : msg("the output \"%1\" has an SQNR of %2 dB, and simulated of %3 dB")
                     .with(name, formatFixed(actualSqnr, 1), formatFixed(simulatedSqnr, 1));
}

void MatchMeter::add(const std::vector<Tensor>& expected, const std::vector<Tensor>& simulated,
                     const std::vector<Tensor>& actual, const GroundTruth& known)
{
    const auto simulatedSets = matchRows(m_described, expected, simulated).counts;
    const auto actualSets = matchRows(m_described, expected, actual).counts;
    const GroundTruth groundTruth{.samples = known.samples, .realTokens = known.realTokens};
    for (size_t i = 0; i < expected.size(); ++i) {
        if (i == m_outputs.size()) {
            const TaskSpec::Output described =
                i < m_described.size() ? m_described[i] : TaskSpec::Output{std::to_string(i)};
            const TaskSpec alone{.outputs = {described}};
            m_outputs.push_back({OutputMatch{described.name}, described.perToken,
                                 QualityMeter(alone), QualityMeter(alone)});
        }
        Output& output = m_outputs[i];
        output.match.isCounted = actualSets.contains(i) || !isFloating(expected[i].dtype());
        if (actualSets.contains(i)) {
            output.match.values += actualSets.at(i).rows;
            output.match.simulatedChanges += simulatedSets.at(i).unmatched;
            output.match.actualChanges += actualSets.at(i).unmatched;
            continue;
        }
        if (!output.match.isCounted) {
            output.simulated.add({expected[i]}, {simulated[i]}, groundTruth);
            output.actual.add({expected[i]}, {actual[i]}, groundTruth);
            continue;
        }
        const Tensor wanted = expected[i].as(DType::Int64);
        const Tensor planned = simulated[i].as(DType::Int64);
        const Tensor given = actual[i].as(DType::Int64);
        const auto changes = [&](const Tensor& other, const Row& row) {
            return std::inner_product(&wanted.values<int64_t>()[row.start],
                                      &wanted.values<int64_t>()[row.start] + row.size,
                                      &other.values<int64_t>()[row.start], int64_t{0}, std::plus(),
                                      std::not_equal_to());
        };
        for (const Row& row : rowsOf(wanted.shape(), output.perToken, groundTruth)) {
            if (row.size > 0) {
                output.match.values += static_cast<int64_t>(row.size);
                output.match.simulatedChanges += changes(planned, row);
                output.match.actualChanges += changes(given, row);
            }
        }
    }
}

std::vector<OutputMatch> MatchMeter::result() const
{
    std::vector<OutputMatch> matches;
    for (const auto& [counted, perToken, simulated, actual] : m_outputs) {
        OutputMatch& match = matches.emplace_back(counted);
        match.choosesPrecision = m_choosesPrecision;
        if (!match.isCounted) {
            match.simulatedSqnr = simulated.result().sqnr.value;
            match.actualSqnr = actual.result().sqnr.value;
            const Estimate difference = actual.sqnrOver(simulated);
            match.uncertainty = difference.high - difference.value;
        }
    }
    return matches;
}

} // namespace bitpress
