#pragma once

#include "engine/plan/plan.h"

namespace bitpress {

/// Reads one of VersatIL's compression configurations. That has one list of modules to prune and
/// another to quantize, so it takes the normalized model to make one list of targets of them.
LoadedRecipe importVersatilRecipe(const std::filesystem::path& file, const Model& model,
                                  const ModuleTree& tree, const Job& job);

} // namespace bitpress
