#pragma once

// Outputs whose length depends on the data, such as a detector's boxes, are sets of rows: two
// models may give them in another order, and not all of them. Outputs with one count form one
// table.

#include "engine/metrics/task.h"

namespace bitpress {

struct MatchedOutputs {
    struct Count {
        /// Of both models together.
        int64_t rows = 0;
        /// The rows that have no close partner in the other model's output.
        int64_t unmatched = 0;
    };

    /// Of equal shapes. Each row of a set stands beside the nearest that the other model gave.
    std::vector<Tensor> reference;
    std::vector<Tensor> candidate;
    /// By output, for the sets alone.
    std::map<size_t, Count> counts;
};

/// Whether the shapes are equal, apart from the lengths that depend on the data.
bool areComparable(const std::vector<TaskSpec::Output>& described,
                   const std::vector<Tensor>& reference, const std::vector<Tensor>& candidate);

/// Throws unless the outputs `areComparable`.
MatchedOutputs matchRows(const std::vector<TaskSpec::Output>& described,
                         const std::vector<Tensor>& reference,
                         const std::vector<Tensor>& candidate);

} // namespace bitpress
