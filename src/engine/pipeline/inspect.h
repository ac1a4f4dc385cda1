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
    /// Set for a file without a graph. The tree and the tensors are then those of one set.
    std::shared_ptr<const StoredWeights> weights;
    WeightSet weightSet;
};

/// Runs no Python for a file of weights, unless it is given an architecture.
Contents inspect(const std::string& text, const OpenOptions& options = {}, const Job& job = {});

struct ActivationView {
    BinnedValues values;
    /// What int8 keeps of them; nothing if they stay in float.
    std::optional<Range> kept;
    /// The share of values outside the kept range.
    double clippedShare = 0;
    /// Its channels are evened out before they are rounded, and then nothing is clipped.
    bool balanced = false;
};

/// The numbers behind one layer.
struct LayerView {
    Shape weightShape;
    std::optional<BinnedValues> weights;
    /// These two need statistics.
    std::optional<ActivationView> input;
    std::optional<ActivationView> output;
};

/// Reads the whole weight, so it takes a moment for a large layer. `statistics` may be null.
LayerView viewLayer(const SourceModel& sourceModel, const Plan& plan, const PlannedLayer& planned,
                    const Statistics* statistics, const std::set<std::string>& balancedValues = {});

} // namespace bitpress
