#pragma once

#include "engine/plan/plan.h"

namespace bitpress {

/// Reads a VersatIL compression configuration. It lists the modules to prune and to quantize
/// separately, so the normalized `model` is needed to merge the two lists into targets.
LoadedRecipe importVersatilRecipe(const std::filesystem::path& file, const Model& model,
                                  const ModuleTree& tree, const Job& job);

} // namespace bitpress
