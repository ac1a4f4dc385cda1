#pragma once

#include "engine/analysis/sensitivity.h"

namespace bitpress {

/// A recipe on the way from a plan to float.
struct RaisingStep {
    Recipe recipe;
    /// A weighted sum of its time and its size, relative to the float model.
    double cost = 0;
};

/// What to know of a model in order to raise its layers.
struct RaisingTools {
    const Model& model;
    std::function<Plan(const Recipe&)> plan;
    /// As `measureLossByLayer`; may be empty.
    std::function<std::vector<Sensitivity>(const Plan&)> score;
};

/// From `start` to all layers in float. Each step raises the layer that removes the most error
/// for the time and the bytes that it adds, and says why.
std::vector<RaisingStep> raisingPath(const Plan& start, const RaisingTools& tools);

} // namespace bitpress
