#pragma once

// A column of a matrix that hardly varies usually meets a very large activation, as three of
// GPT-2's output head do. Rounding it in its row's coarse steps then causes most of the error.

#include "engine/core/tensor.h"

#include <optional>

namespace bitpress {

/// The weight is `standardized` × scales + offsets, with one scale and offset for each column.
struct StandardizedColumns {
    Tensor standardized;
    Tensor scales;
    Tensor offsets;
};

/// Nothing unless the weight is a tall enough matrix, with a column far narrower than most.
std::optional<StandardizedColumns> standardizeUnevenColumns(const Tensor& weight);

} // namespace bitpress
