#pragma once

#include "engine/checkpoint/importer.h"
#include "engine/checkpoint/weight_sets.h"
#include "engine/graph/module_tree.h"
#include "engine/metrics/histogram.h"

#include <memory>

namespace bitpress {

/// A weights file, opened for inspection. It never changes, so threads share it freely.
struct StoredWeights {
    Source source;
    WeightsFile file;
    std::vector<FileStamp> stamps;
    std::vector<WeightSet> sets;
    /// Every tensor in the file, as a leaf.
    ModuleTree tree;
    std::vector<Notice> notices;
    /// For an ONNX file: why it does not open as a model to compress.
    Message whyNoModel;
    /// Set for a training run.
    std::optional<TrainingRun> run;

    int64_t fileBytes() const;
    /// Null if no tensor has this name.
    const StoredTensor* find(const std::string& name) const;
};

/// Whether `openWeights` is the way to open this source when no architecture is given.
bool opensAsWeights(const Source& source);

/// Whether a weights-only source should be built into a model: an architecture is given, or it is a
/// training run whose code is trusted.
bool asksForModel(const Source& source, const OpenOptions& options);

/// Reads no tensor's values, and runs nothing.
std::shared_ptr<const StoredWeights> openWeights(const Source& source, const Job& job = {});

/// The modules that the tensors' names imply; with `asLeaves`, the tensors themselves too.
ModuleTree treeOf(const std::vector<StoredTensor>& tensors, bool asLeaves);

struct TensorView {
    BinnedValues values;
    double min = 0;
    double max = 0;
    /// The mean and standard deviation of the finite values.
    double mean = 0;
    double deviation = 0;
    int64_t zeros = 0;
    int64_t notFinite = 0;
};

/// Reads the values in pieces, so that memory stays flat.
TensorView viewTensor(const StoredWeights& weights, const StoredTensor& tensor,
                      const Job& job = {});

} // namespace bitpress
