#pragma once

#include "engine/analysis/sensitivity.h"

namespace bitpress {

/// A recipe on the way from a plan to float.
struct RaisingStep {
    Recipe recipe;
    /// A weighted sum of the estimated time and size, relative to the float model.
    double cost = 0;
};

/// The model and the callbacks that `raisingPath` needs.
struct RaisingTools {
    const Model& model;
    std::function<Plan(const Recipe&)> plan;
    /// Scores a plan's layers as `measureLossByLayer` does; may return no scores.
    std::function<std::vector<Sensitivity>(const Plan&)> score;
};

/// Recipes from `start` to all layers in float. Each step raises the layer that removes the most
/// error for the time and the bytes that it adds, and records the reason in `Recipe::raised`.
std::vector<RaisingStep> raisingPath(const Plan& start, const RaisingTools& tools);

} // namespace bitpress
