#pragma once

#include "engine/data/samples.h"
#include "engine/metrics/histogram.h"
#include "engine/plan/plan.h"
#include "engine/quantization/channel_statistics.h"

#include <functional>
#include <map>

namespace bitpress {

/// By graph value, the factor for each channel's weights in the layers that read it.
using InputScales = std::map<std::string, std::vector<float>>;

/// The distributions of a float model's activations. They are valid for any targets, schemes,
/// observer, repairs, weight range and format, but only for one `Plan::preparationKey`.
struct Statistics {
    int64_t samples = 0;
    /// By graph value.
    std::map<std::string, Histogram> values;
    /// Per-channel statistics of layer inputs and other observed values, with a snapshot half way.
    std::map<ChannelKey, ChannelStatistics> channels;
    /// The sample count and `values` half way, to tell whether the ranges have settled.
    int64_t earlierSamples = 0;
    std::map<std::string, Histogram> earlierValues;
    /// The ranges that the observer "output" chose; nothing until a plan has asked for them.
    std::optional<std::map<std::string, Range>> outputRanges;
    /// What the scale search chose, for each form of groups that a plan has asked for.
    std::map<Int4Form, InputScales> inputScales;
    /// The model that was observed, before folding, if the plan prunes by importance.
    std::shared_ptr<const Model> prunedModel;

    /// The normalized `model` after the plan's pruning.
    Model pruned(const Model& model, const Plan& plan, const Job& job) const;

    /// The quantization range that `observer` chooses for a value.
    Range rangeOf(const std::string& value, const Observer& observer) const;
};

/// One pass over the samples, in memory that does not grow with their number.
/// `model` is normalized. `onBatch` sees the statistics so far.
Statistics observe(const Model& model, const Plan& plan, const Samples& samples, const Job& job,
                   const std::function<void(const Statistics&)>& onBatch = {},
                   std::shared_ptr<const Model> prunedModel = {});

} // namespace bitpress
