#pragma once

#include "engine/core/json.h"

#include <string>
#include <vector>

namespace bitpress {

struct PruningStep {
    enum class Method {
        Magnitude,  ///< single weights, ranked across the whole target
        Structured, ///< output channels, ranked by their norm within each layer
        TwoOfFour,
    };

    Method method = Method::Structured;
    /// The share that goes.
    double amount = 0.5;
    // The rest is for structured pruning.
    double norm = 2;
    /// A layer with at least four times this many channels keeps a multiple of it.
    int64_t multiple = 8;
    /// Spares the layers whose channels could only be set to zero.
    bool onlyRemovable = false;

    bool operator==(const PruningStep&) const = default;
};

/// A list of steps, or a single one. `where` names it in errors.
std::vector<PruningStep> readPruning(const Json& json, const std::string& where);
Json toJson(const std::vector<PruningStep>& steps);

} // namespace bitpress
