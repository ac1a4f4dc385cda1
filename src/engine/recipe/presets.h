#pragma once

#include "engine/recipe/recipe.h"

namespace bitpress {

/// A recipe for a usual goal, on the whole model. Most let the export tune it to their budget.
struct Preset {
    std::string name;
    Message title;
    Message purpose;
    Recipe recipe;
};

const std::vector<Preset>& presets();

/// Throws an input error that suggests the nearest name.
const Preset& presetNamed(const std::string& name);

} // namespace bitpress
