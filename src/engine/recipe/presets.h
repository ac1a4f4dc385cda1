#pragma once

#include "engine/recipe/recipe.h"

namespace bitpress {

/// A ready-made recipe for the whole model. Most let the export tune them to their accuracy budget.
struct Preset {
    std::string name;
    Message title;
    Message purpose;
    Recipe recipe;
    /// Whether its title names an outcome. The window offers those that name a scheme further in.
    bool isGoal = false;
};

const std::vector<Preset>& presets();

/// For an unknown name, throws an input error that suggests the nearest one.
const Preset& presetNamed(const std::string& name);

} // namespace bitpress
