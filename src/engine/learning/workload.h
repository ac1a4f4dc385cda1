#pragma once

// The number of steps follows from the time budget by arithmetic, and not from a clock, so that the
// same seed gives the same file. The speeds that it assumes are those of two recent laptop cores.

#include "engine/learning/student.h"

namespace bitpress {

/// What a block costs, in seconds and bytes.
struct Workload {
    /// A pass forwards, for each sample, and for each call whatever its batch.
    double sample = 0;
    double call = 0;
    /// What one sample leaves for the backward pass.
    double bytesOfSample = 0;
    double weights = 0;

    Workload& operator+=(const Workload& other);

    double forwards(int64_t samples) const;
    /// Forwards and backwards. `ofCodes` adds the optimizer's work on each single weight.
    double step(int64_t samples, bool ofCodes) const;
};

/// Counts each block's work while the float model runs on a frame of `samples`.
std::vector<Workload> workloadsOf(const Student& student, Frame frame, int64_t samples,
                                  const Job& job);

} // namespace bitpress
