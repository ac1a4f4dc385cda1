#pragma once

#include "engine/data/samples.h"
#include "engine/metrics/histogram.h"
#include "engine/plan/plan.h"
#include "engine/quantization/channel_statistics.h"

#include <functional>
#include <map>

namespace bitpress {

/// The distributions of a float model's activations. They hold for any targets, schemes, observer,
/// repairs, weight range and format, but for one preparation and pruning.
struct Statistics {
    int64_t samples = 0;
    /// By graph value.
    std::map<std::string, Histogram> values;
    /// Of the inputs of layers, and of the maps and vectors between them; marked half way.
    std::map<ChannelKey, ChannelStatistics> channels;
    /// `values` as they were half way, to tell whether more samples would change them.
    int64_t earlierSamples = 0;
    std::map<std::string, Histogram> earlierValues;
    /// What the observer "output" keeps of the values; nothing until a plan has asked for it.
    std::optional<std::map<std::string, Range>> outputRanges;

    /// What the observer keeps of a value.
    Range rangeOf(const std::string& value, const Observer& observer) const;
};

/// One pass over the samples, in memory that does not grow with their number.
/// `model` is normalized. `onBatch` sees the statistics so far.
Statistics observe(const Model& model, const Plan& plan, const Samples& samples, const Job& job,
                   const std::function<void(const Statistics&)>& onBatch = {});

} // namespace bitpress
