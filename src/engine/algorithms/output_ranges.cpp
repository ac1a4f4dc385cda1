#include "engine/algorithms/output_ranges.h"

#include "engine/algorithms/equalization/gates.h"
#include "engine/metrics/loss_probe.h"
#include "engine/runtime/compute.h"
#include "engine/runtime/gradients.h"

#include <array>
#include <bit>
#include <cmath>

namespace bitpress {
namespace {

constexpr int64_t mostSamples = 48;
/// Gradients do not predict large changes, so each end clips at most this fraction of the values.
constexpr double mostClippedShare = 0.01;

// Candidate clipping points ("places") for an end: four per octave, from the extreme downwards.
constexpr size_t placeCount = 32;
constexpr int bitsBelowPlace = 21;
constexpr auto bitsOfOne = std::bit_cast<uint32_t>(1.0F);

double shareAt(size_t place)
{
    return std::bit_cast<float>(bitsOfOne - (static_cast<uint32_t>(place) << bitsBelowPlace));
}

/// The index of the tightest place that does not clip a value of `share` × the extreme.
size_t placeOf(float share)
{
    const uint32_t bits = std::min(std::bit_cast<uint32_t>(std::abs(share)), bitsOfOne);
    return std::min<size_t>((bitsOfOne - bits) >> bitsBelowPlace, placeCount - 1);
}

/// The value or 0, without a branch.
float keptIf(bool condition, float value)
{
    return std::bit_cast<float>(std::bit_cast<uint32_t>(value) &
                                (0U - static_cast<uint32_t>(condition)));
}

class RangeFinder {
public:
    RangeFinder(const Histogram& values, const Node* reader)
    {
        // Clip only where the next activation saturates: gradients miss the slope on the way there.
        const Range active =
            reader != nullptr ? activeRangeOf(*reader) : Range{-HUGE_VAL, HUGE_VAL};
        m_ends[0] = {std::min(values.min(), 0.0),
                     std::isfinite(active.low) ? active.low : values.quantile(mostClippedShare)};
        m_ends[1] = {std::max(values.max(), 0.0), std::isfinite(active.high)
                                                      ? active.high
                                                      : values.quantile(1 - mostClippedShare)};
    }

    /// If the first axis is not the batch, the values count as one sample.
    void addBatch(const Tensor& values, const Tensor& gradient, int64_t batchSize)
    {
        const int64_t samples = values.rank() > 0 && values.shape()[0] == batchSize ? batchSize : 1;
        const int64_t size = values.count() / samples;
        for (int64_t i = 0; i < samples; ++i) {
            addSample(values.values<float>().subspan(i * size, size),
                      gradient.values<float>().subspan(i * size, size));
        }
    }

    void addSample(std::span<const float> values, std::span<const float> gradient)
    {
        // For each end and place, the sums of g and of g × x over the values that lie there.
        std::array<std::array<std::pair<double, double>, placeCount>, 2> sums{};
        const std::array inverses{static_cast<float>(1 / m_ends[0].extreme),
                                  static_cast<float>(1 / m_ends[1].extreme)};
        // Few values can be clipped and have a gradient, so one test for both is well predicted.
        const auto low = static_cast<float>(std::min(m_ends[0].innermost, 0.0));
        const auto high = static_cast<float>(std::max(m_ends[1].innermost, 0.0));
        double squares = 0;
        for (size_t i = 0; i < values.size(); ++i) {
            const float slope = keptIf(values[i] != 0, gradient[i]);
            squares += double{slope} * slope;
            if (keptIf(std::max(low - values[i], values[i] - high) > 0, slope) != 0) {
                const size_t end = values[i] > 0 ? 1 : 0;
                auto& [plain, weighted] = sums[end][placeOf(values[i] * inverses[end])];
                plain += slope;
                weighted += slope * values[i];
            }
        }
        m_squaredGradients += squares;
        for (size_t end = 0; end < m_ends.size(); ++end) {
            double plain = 0;
            double weighted = 0;
            for (size_t place = 1; place < placeCount; ++place) {
                plain += sums[end][place - 1].first;
                weighted += sums[end][place - 1].second;
                m_ends[end].costs[place] += std::pow((m_ends[end].at(place) * plain) - weighted, 2);
            }
        }
    }

    /// The range with the least estimated loss; nothing if the gradients are zero or not finite.
    std::optional<Range> best() const
    {
        std::optional<Range> best;
        double least = m_squaredGradients > 0 ? HUGE_VAL : 0;
        for (size_t low = 0; m_ends[0].allows(low); ++low) {
            for (size_t high = 0; m_ends[1].allows(high); ++high) {
                const Range range{m_ends[0].at(low), m_ends[1].at(high)};
                const double step = (range.high - range.low) / UINT8_MAX;
                const double cost = m_ends[0].costs[low] + m_ends[1].costs[high] +
                                    (m_squaredGradients * step * step / 12);
                if (cost < least) {
                    least = cost;
                    best = range;
                }
            }
        }
        return best;
    }

private:
    struct End {
        double extreme = 0;
        /// The tightest clipping point allowed at this end.
        double innermost = 0;
        /// The estimated loss from clipping at each place.
        std::array<double, placeCount> costs{};

        double at(size_t place) const { return extreme * shareAt(place); }
        bool allows(size_t place) const
        {
            return place == 0 ||
                   (place < placeCount && extreme != 0 && shareAt(place) >= innermost / extreme);
        }
    };

    std::array<End, 2> m_ends;
    double m_squaredGradients = 0;
};

} // namespace

std::map<std::string, Range> findOutputRanges(const Model& model, const Plan& plan,
                                              const Statistics& statistics, const Samples& samples,
                                              const Job& job)
{
    const Samples some = samples.evaluationSubset(mostSamples);
    Stage stage(job, msg("Choosing the ranges by their effect"), some.size());
    const Model folded = withFolds(statistics.pruned(model, plan, job), plan.foldable, job);
    const DataFlow flow(folded.graph);
    std::set<std::string> names;
    std::vector<std::pair<std::string, RangeFinder>> finders;
    for (const auto& [value, histogram] : statistics.values) {
        if (histogram.count() > 0) {
            names.insert(value);
            finders.emplace_back(value, RangeFinder(histogram, flow.soleReader(value)));
        }
    }
    const GradientTracer tracer(folded, {}, names);
    std::mt19937_64 random(plan.recipe.seed);
    const int64_t batchSize = std::min(plan.recipe.batchSize, GradientTracer::largestBatch);
    some.forEachBatch(batchSize, job, [&](const Batch& batch) {
        const auto probe = [&](const std::vector<Tensor>& outputs) {
            return lossProbe(some.inputSpec().task, outputs, batch.groundTruth, batch.paddedSize,
                             random);
        };
        const GradientTracer::Trace trace = tracer.trace(batch.inputs, probe, job);
        forEachInParallel(std::ssize(finders), [&](int64_t index) {
            auto& [value, finder] = finders[index];
            if (trace.gradients.contains(value)) {
                finder.addBatch(trace.values.at(value), trace.gradients.at(value),
                                batch.paddedSize);
            }
        });
        stage.advance(batch.size());
    });
    std::map<std::string, Range> ranges;
    for (const auto& [value, finder] : finders) {
        if (const std::optional<Range> range = finder.best()) {
            ranges[value] = *range;
        }
    }
    return ranges;
}

} // namespace bitpress
