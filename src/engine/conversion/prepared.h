#pragma once

#include "engine/calibration/statistics.h"
#include "engine/quantization/int8.h"

namespace bitpress {

/// The per-channel divisors that equalization applied to the input of a SiLU or hard-swish.
struct GateDivisors {
    std::vector<float> values;
    /// The number of axes after the channel axis.
    int64_t trailingAxes = 0;
};

/// A float model after pruning, folding and balancing (equalization and smoothing), so that only
/// rounding is left to do. Layers keep their ids, but balancing rescales the values between them.
struct Prepared {
    Model model;
    /// The plan's placement, updated for the nodes that smoothing and gate scales added.
    Placement placement;
    /// The quantization range of each value that decides a scale.
    std::map<std::string, Range> ranges;
    /// The values whose range does part of a gate's arithmetic, and so must stay as it is.
    std::set<std::string> fixedRanges;
    std::map<ChannelKey, ChannelStatistics> channels;
    InputScales inputScales;
    /// Whether calibration had at least two batches, so that `channels` have a half-way snapshot.
    bool hasTwoBatches = false;
    /// For the ids of the layers whose inputs were balanced, the repair that did it.
    std::map<std::string, const Algorithm*> balancedInputs;
    /// The values that balancing divided, by their names in the float model.
    std::set<std::string> balancedValues;
    /// The ids of the layers whose weights balancing scaled, by input or by output channel.
    std::set<std::string> rescaledLayers;
    /// Keyed by the ids of the SiLU and hard-swish nodes whose inputs were divided.
    std::map<std::string, GateDivisors> gateDivisors;
    /// Set if balancing was skipped: it needs two batches, to check its scales on held-out samples.
    bool lackedSamplesToBalance = false;
    /// See `Capabilities::symmetricActivations`.
    bool isSymmetric = false;

    ActivationScale scaleFor(Range range) const;
    /// The scale and zero point of a value that is read or written as int8.
    ActivationScale scaleOf(const std::string& value) const;
};

/// Prunes, folds, chooses the ranges and runs the algorithms' rewrites. `model` is normalized.
Prepared prepare(const Model& model, const Plan& plan, const Statistics& statistics,
                 const Job& job = {});

/// Names the layers whose inputs were balanced, or says why none could be.
std::vector<Notice> noticesOf(const Prepared& prepared, const Plan& plan);

} // namespace bitpress
