#pragma once

#include "engine/checkpoint/weight_sets.h"
#include "engine/core/error.h"

namespace bitpress {

struct ArchitectureSuggestion {
    /// "torchvision:resnet18"
    std::string name;
    /// Weights that are missing, left over or of another shape.
    int64_t faults = 0;
};

/// Every architecture of torchvision's and timm's with these names and shapes, the one that the
/// file records first; if there is none, the nearest few. Python sees no more than the shapes.
std::vector<ArchitectureSuggestion> suggestArchitectures(const WeightsFile& file,
                                                         const WeightSet& set, const Job& job);

/// A sentence for people.
Message describe(const std::vector<ArchitectureSuggestion>& suggestions);

/// The error for bare weights that are to be run, with suggestions if Python can give any.
Error needsArchitecture(const WeightsFile& file, const WeightSet& set, const Job& job);

} // namespace bitpress
