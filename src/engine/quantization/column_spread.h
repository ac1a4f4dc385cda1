#pragma once

// A row of weights shares one scale, which suits two kinds of column badly. One that hardly varies
// usually meets a very large activation, as three of GPT-2's output head do. One that is faint
// beside the others, as the weights for an income are beside those for a ratio, rounds to zero.

#include "engine/core/tensor.h"

#include <optional>

namespace bitpress {

/// The weight is `standardized` × scales + offsets. Both have an entry for each column of the
/// flattened weight.
struct StandardizedColumns {
    Tensor standardized;
    Tensor scales;
    std::optional<Tensor> offsets;
};

/// Nothing unless the weight has a column of either kind.
std::optional<StandardizedColumns> standardizeUnevenColumns(const Tensor& weight);

/// For each column of the flattened weight, the share of a row's range that it reaches if it is
/// faint, and else 1. Empty if none is faint.
std::vector<float> faintColumnsOf(const Tensor& weight);

} // namespace bitpress
