#pragma once

// ExecuTorch's .pte files, which only its own Python package can write and run.

#include "engine/core/job.h"
#include "engine/graph/signature.h"
#include "engine/plan/delegation.h"
#include "engine/recipe/recipe.h"

namespace bitpress {

/// A model that draws noise gets a second method, which takes the noise as inputs.
Delegation writePte(const Model& model, const ExecutorchSettings& settings,
                    const std::filesystem::path& file, const Job& job);

} // namespace bitpress
