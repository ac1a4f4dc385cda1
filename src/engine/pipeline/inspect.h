#pragma once

#include "engine/compress/observers.h"
#include "engine/formats/onnx_file.h"
#include "engine/pipeline/subject.h"

namespace bitpress {

struct Statistics;

/// What a model or a bundle holds.
struct Contents {
    std::string name;
    int64_t sizeBytes = 0;
    ModuleTree tree;
    std::vector<TensorSummary> tensors;
    /// Nothing if the model's inputs cannot be fed with samples.
    std::optional<Signature> signature;
};

Contents inspect(const std::string& source, const Job& job = {});

struct ActivationView {
    BinnedValues values;
    /// What int8 keeps of them; nothing if they stay in float.
    std::optional<Range> kept;
    /// The share of values outside the kept range.
    double clippedShare = 0;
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
LayerView viewLayer(const Subject& subject, const Plan& plan, const PlannedLayer& planned,
                    const Statistics* statistics);

} // namespace bitpress
