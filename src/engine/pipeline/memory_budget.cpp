#include "engine/pipeline/memory_budget.h"

#include "engine/core/memory.h"
#include "engine/core/text.h"

#include <algorithm>

namespace bitpress {
namespace {

// Multipliers for an export's peak memory, when the float model, its simulation and the file are
// all loaded. docs/safety.md compares the estimate with a measured peak.
constexpr double copiesOfWeights = 2;
constexpr double copiesOfActivations = 4;

Figure formatEstimate(double bytes)
{
    return formatBytes(static_cast<int64_t>(std::min(bytes, 1e18)));
}

} // namespace

Samples fittedToMemory(const Samples& samples, const MemoryEstimate& estimate, int64_t batchSize,
                       const Job& job)
{
    if (samples.empty()) {
        return samples;
    }
    const Signature& signature = samples.inputSpec().signature;
    std::vector<Shape> shapes = samples.largestShapes();
    const auto bytesFor = [&](int64_t size) {
        for (size_t i = 0; i < shapes.size(); ++i) {
            if (signature.inputs[i].batched) {
                shapes[i].at(0) = size;
            }
        }
        return (copiesOfWeights * static_cast<double>(estimate.weightBytes())) +
               (copiesOfActivations * estimate.activationBytes(shapes));
    };
    const auto free = static_cast<double>(availableMemory());
    const int64_t smallest = signature.batch.min;
    const int64_t wanted =
        std::max(std::min(samples.batchSizeFor(batchSize), samples.size()), smallest);
    int64_t size = wanted;
    while (size > smallest && bytesFor(size) > free) {
        size = std::max(size / 2, smallest);
    }
    if (size < wanted) {
        job.warn(msg("Batches of %1 would take about %2 of memory, which is not free, so the "
                     "samples are fed %3 at a time.")
                     .with(wanted, formatEstimate(bytesFor(wanted)), size));
    }
    if (bytesFor(size) > free) {
        job.warn(msg("The work may take about %1 of memory, which is more than is free. If it "
                     "fails, close other programs or use a larger machine.")
                     .with(formatEstimate(bytesFor(size))));
    }
    return size < wanted ? samples.inBatchesOfAtMost(size) : samples;
}

} // namespace bitpress
