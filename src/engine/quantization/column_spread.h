#pragma once

// One scale per weight row quantizes two kinds of column badly. A narrow column hardly varies
// across rows, and usually multiplies a very large activation, as in GPT-2's output head. A faint
// column is tiny beside the others, as for an unscaled input feature, and rounds to zero.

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

/// Nothing unless the weight has a narrow or a faint column.
std::optional<StandardizedColumns> standardizeUnevenColumns(const Tensor& weight);

/// For each column of the flattened weight: if it is faint, its largest magnitude relative to the
/// row's maximum, and otherwise 1. Empty if no column is faint.
std::vector<float> faintColumnsOf(const Tensor& weight);

} // namespace bitpress
