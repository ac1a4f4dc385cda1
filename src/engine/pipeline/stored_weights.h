#pragma once

#include "engine/checkpoint/importer.h"
#include "engine/checkpoint/weight_sets.h"
#include "engine/graph/module_tree.h"
#include "engine/metrics/histogram.h"

#include <memory>

namespace bitpress {

/// A file of tensors, opened to be looked at. It never changes, so threads share it freely.
struct StoredWeights {
    Source source;
    WeightsFile file;
    std::vector<FileStamp> stamps;
    std::vector<WeightSet> sets;
    /// Every tensor in the file, as a leaf.
    ModuleTree tree;
    std::vector<Notice> notices;
    /// Set for a training run.
    std::optional<TrainingRun> run;

    int64_t fileBytes() const;
    /// Null if no tensor has this name.
    const StoredTensor* find(const std::string& name) const;
};

/// Whether a source opens with `openWeights` as long as it has no architecture.
bool opensAsWeights(const Source& source);

/// Whether such a source is to be built after all: it has an architecture, or is a policy whose
/// code is trusted.
bool asksForModel(const Source& source, const OpenOptions& options);

/// Reads no tensor's values, and runs nothing.
std::shared_ptr<const StoredWeights> openWeights(const Source& source, const Job& job = {});

/// The modules that the tensors' names imply; with `asLeaves`, the tensors themselves too.
ModuleTree treeOf(const std::vector<StoredTensor>& tensors, bool asLeaves);

struct TensorView {
    BinnedValues values;
    double min = 0;
    double max = 0;
    /// Of the finite values.
    double mean = 0;
    double deviation = 0;
    int64_t zeros = 0;
    int64_t notFinite = 0;
};

/// Reads the values in pieces, so that memory stays flat.
TensorView viewTensor(const StoredWeights& weights, const StoredTensor& tensor,
                      const Job& job = {});

} // namespace bitpress
