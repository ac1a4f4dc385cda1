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
    /// Without one, the recipe's, or else the model's usual one.
    const Backend* backend = nullptr;
    /// Changes the recipe's "data".
    std::function<DataSettings(DataSettings)> correct = std::identity{};

    /// In place of the recipe's: points, or "none".
    std::string maxDrop;

    /// Not for an integration's configurations, which can be read only beside the model.
    Recipe ownRecipe() const;
};

std::pair<std::shared_ptr<const SourceModel>, Plan> openWithPlan(const PlanRequest& request,
                                                                 const Job& job);

} // namespace bitpress
