#pragma once

#include "engine/compress/plan.h"

namespace bitpress {

/// A recipe with the format that its file asks for, if it does.
struct LoadedRecipe {
    Recipe recipe;
    std::optional<ArtifactFormat> format;
};

bool isVersatilRecipe(const std::filesystem::path& file);

/// Reads one of VersatIL's compression configurations. That has one list of modules to prune and
/// another to quantize, so it takes the normalized model to make one list of targets of them.
LoadedRecipe importVersatilRecipe(const std::filesystem::path& file, const Model& model,
                                  const ModuleTree& tree, const Job& job);

} // namespace bitpress
