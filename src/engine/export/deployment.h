#pragma once

#include "engine/formats/manifest.h"
#include "engine/graph/signature.h"
#include "engine/runtime/memory_estimate.h"
#include "engine/runtime/runner.h"

#include <memory>

namespace bitpress {

class Bridge;

/// A model file, loaded on the runtime that it is meant for.
struct Deployment {
    std::unique_ptr<Runner> runner;
    Signature signature;
    /// Set if the runner suffers from every change of batch size.
    std::optional<int64_t> onlyBatchSize;
    /// Why the runner's speed says nothing about the file's; empty if it does.
    Message whyNotTimed;
    /// Set for a .pt2 under torch.compile.
    std::optional<int64_t> integerKernels;
    std::shared_ptr<Bridge> bridge;
    /// Set for a .pt2, whose graph records every shape.
    std::optional<MemoryEstimate> memory;

    /// `wanted`, or as near as the runner allows.
    int64_t batchSizeFor(int64_t wanted) const;
};

/// Only a .pte needs Python. A .pt2 runs in Bitpress's own interpreter, which simulates int8.
Deployment deploy(const std::filesystem::path& file, ArtifactFormat format, const Job& job);
Deployment deploy(const Model& model);
/// For a .pt2 with pickled weights. PyTorch loads it as it is, which may run any code.
Deployment deployWithTorchao(const std::filesystem::path& file, const Job& job);

/// Moves a deployed .pt2 to torch.compile, for batches shaped as `example`. If that is impossible,
/// it stays in the interpreter and `whyNotTimed` has the reason.
void compileIfPossible(Deployment& deployment, const std::filesystem::path& file,
                       const std::vector<Tensor>& example, const Job& job);

} // namespace bitpress
