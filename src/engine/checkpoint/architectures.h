#pragma once

#include "engine/checkpoint/weight_sets.h"
#include "engine/core/error.h"

namespace bitpress {

struct ArchitectureSuggestion {
    /// "torchvision:resnet18"
    std::string name;
    /// The number of weights that are missing, unexpected or of the wrong shape.
    int64_t faults = 0;
};

/// The torchvision and timm architectures that match the weights' names and shapes, the recorded
/// one first; if none matches, the nearest few. Python receives only the names and shapes.
std::vector<ArchitectureSuggestion> suggestArchitectures(const WeightsFile& file,
                                                         const WeightSet& set, const Job& job);

/// Summarizes the suggestions in a sentence for the user.
Message describe(const std::vector<ArchitectureSuggestion>& suggestions);

/// The error for weights opened without an architecture, with suggestions if Python has any.
Error needsArchitecture(const WeightsFile& file, const WeightSet& set, const Job& job);

} // namespace bitpress
