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
        /// Channels and heads across the whole target, ranked by their effect on the outputs.
        Importance,
    };

    Method method = Method::Structured;
    /// The fraction to prune; for `Importance`, of the target's multiplications.
    double amount = 0.5;
    /// For `Structured`, the p of the Lp norm.
    double norm = 2;
    /// A layer with at least four times this many channels keeps a multiple of it.
    int64_t multiple = 8;
    /// For `Structured`: skips layers whose channels could only be zeroed, not removed.
    bool onlyRemovable = false;

    /// With the method's defaults.
    static PruningStep of(Method method);
    bool operator==(const PruningStep&) const = default;
};

/// Null if there is none.
const PruningStep* importanceStepOf(const std::vector<PruningStep>& steps);

/// Reads a list of steps, or a single one. `where` names the JSON value in errors.
std::vector<PruningStep> readPruning(const Json& json, const std::string& where);
Json toJson(const std::vector<PruningStep>& steps);

} // namespace bitpress
