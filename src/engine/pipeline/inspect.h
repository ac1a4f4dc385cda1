#pragma once

#include "engine/pipeline/source_model.h"
#include "engine/pipeline/stored_weights.h"
#include "engine/quantization/observers.h"

namespace bitpress {

struct Statistics;

struct TensorSummary {
    std::string name;
    std::string type;
    Shape shape;
};

/// What a model or a bundle holds.
struct Contents {
    std::string name;
    Message kind;
    int64_t sizeBytes = 0;
    ModuleTree tree;
    std::vector<TensorSummary> tensors;
    /// Nothing if the model's inputs cannot be fed with samples.
    std::optional<Signature> signature;
    const Task* task = nullptr;
    /// Set for a file without a graph. `tree` and `tensors` then describe `weightSet`.
    std::shared_ptr<const StoredWeights> weights;
    WeightSet weightSet;
};

/// Runs no Python for a file of weights, unless it is given an architecture.
Contents inspect(const std::string& text, const OpenOptions& options = {}, const Job& job = {});

struct ActivationView {
    BinnedValues values;
    /// The range that int8 represents without clipping; unset if in float or `balanced`.
    std::optional<Range> kept;
    /// The share of values outside the kept range.
    double clippedShare = 0;
    /// Whether the channels are rescaled (as by SmoothQuant) before quantization, without clipping.
    bool balanced = false;
};

/// Histograms of one layer's weights and activations.
struct LayerView {
    Shape weightShape;
    std::optional<BinnedValues> weights;
    /// Both need calibration statistics.
    std::optional<ActivationView> input;
    std::optional<ActivationView> output;
};

/// Reads the whole weight, so it takes a moment for a large layer. `statistics` may be null.
LayerView viewLayer(const SourceModel& sourceModel, const Plan& plan, const PlannedLayer& planned,
                    const Statistics* statistics, const std::set<std::string>& balancedValues = {});

} // namespace bitpress
