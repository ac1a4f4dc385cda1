#pragma once

#include "engine/core/files.h"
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
    /// The one batch size to use, if changing it is costly, as under torch.compile.
    std::optional<int64_t> onlyBatchSize;
    /// Why the runner's latency would not represent the file's; empty if it can be timed.
    Message whyNotTimed;
    /// The number of integer kernels in the generated code; set for a .pt2 under torch.compile.
    std::optional<int64_t> integerKernels;
    std::shared_ptr<Bridge> bridge;
    /// Set for a .pt2, whose graph records every shape.
    std::optional<MemoryEstimate> memory;
    /// The oldest release of the runtime that has the file's operators; empty if unknown.
    std::string oldestRuntime;

    /// The batch size nearest to `wanted` that the runner allows.
    int64_t batchSizeFor(int64_t wanted) const;
};

} // namespace bitpress
