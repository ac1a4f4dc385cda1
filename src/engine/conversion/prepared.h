#pragma once

#include "engine/calibration/statistics.h"
#include "engine/quantization/int8.h"

namespace bitpress {

/// What each channel of an activation's input was divided by.
struct GateDivisors {
    std::vector<float> values;
    /// After the channels' axis.
    int64_t trailingAxes = 0;
};

/// A float model that is pruned, folded and balanced, so that only rounding is left to do. Layers
/// keep their ids; balancing scales the values between them.
struct Prepared {
    Model model;
    /// The plan's, but for inputs that are now scaled on their way into a layer.
    Placement placement;
    /// What is kept of each value that decides a scale.
    std::map<std::string, Range> ranges;
    std::map<ChannelKey, ChannelStatistics> channels;
    /// Whether `channels` tell the first half of the samples from the second.
    bool hasTwoBatches = false;
    /// For the ids of the layers whose inputs were balanced, the repair that did it.
    std::map<std::string, const Algorithm*> balancedInputs;
    /// The values that were divided for that, by their names in the float model.
    std::set<std::string> balancedValues;
    /// The ids of the layers whose weights were scaled for that, on either side.
    std::set<std::string> rescaledLayers;
    /// By the ids of the SiLU and hard-swish nodes among those values.
    std::map<std::string, GateDivisors> gateDivisors;
    /// Smoothing scales are checked on other samples than they were found on, so need two batches.
    bool lackedSamplesToBalance = false;

    /// Of a value that is read or written as int8.
    ActivationScale scaleOf(const std::string& value) const;
};

/// `model` is normalized.
Prepared prepare(const Model& model, const Plan& plan, const Statistics& statistics,
                 const Job& job = {});

/// Names the layers whose inputs were balanced, or says why none could be.
std::vector<Notice> noticesOf(const Prepared& prepared, const Plan& plan);

} // namespace bitpress
