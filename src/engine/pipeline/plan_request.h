#pragma once

#include "engine/pipeline/source_model.h"

namespace bitpress {

/// A model and a recipe, named by text, as a command line or another program gives them.
struct PlanRequest {
    std::string model;
    OpenOptions opening;
    /// A file, or the JSON itself; empty for the preset.
    std::string recipe;
    std::string preset = "default";
    /// If null, the recipe's backend is used, or else the model's usual one.
    const Backend* backend = nullptr;
    /// Applies overrides to the recipe's "data" settings.
    std::function<DataSettings(DataSettings)> correct = std::identity{};

    /// Overrides the recipe's budget: a number of points, or "none".
    std::string maxDrop;
    /// Overrides the recipe's time budget, in minutes.
    std::optional<double> timeBudget;

    /// Loads a Bitpress recipe or preset. An integration's configuration needs the model instead.
    Recipe ownRecipe() const;
};

std::pair<std::shared_ptr<const SourceModel>, Plan> openWithPlan(const PlanRequest& request,
                                                                 const Job& job);

/// The error for a recipe that names a metric, which is code that the user has not typed.
Error consentToMetric(const std::string& metric);

} // namespace bitpress
