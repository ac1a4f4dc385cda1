#pragma once

// ExecuTorch's .pte files, which only its own Python package can write and run.

#include "engine/compress/recipe.h"
#include "engine/core/job.h"
#include "engine/graph/signature.h"

namespace bitpress {

/// Where a .pte file's operators run.
struct Delegation {
    /// On XNNPACK, and in how many pieces.
    int64_t delegated = 0;
    int64_t partitions = 0;
    /// How often each other operator runs on ExecuTorch's portable kernels, which are slow.
    std::map<std::string, int64_t> others;

    int64_t total() const;
    /// Those of `others` that multiply by weights, and so would take nearly all the time.
    std::vector<std::string> slowLayers() const;
};

/// A .pte file records no names and only its largest sizes, so the rest lies beside it.
std::filesystem::path signatureFileOf(const std::filesystem::path& file);

/// A model that draws noise gets a second method, which takes the noise as inputs.
Delegation writePte(const Model& model, const ExecutorchSettings& settings,
                    const std::filesystem::path& file, const Job& job);

} // namespace bitpress
