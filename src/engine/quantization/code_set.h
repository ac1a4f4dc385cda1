#pragma once

#include "engine/core/tensor.h"

#include <algorithm>
#include <cmath>

namespace bitpress {

/// The codes that a weight may take. The tensors here are float32.
struct CodeSet {
    float lowest = 0;
    float highest = 0;
    /// All the codes, rising; empty if every whole number from the lowest to the highest is one.
    std::span<const float> levels;

    float nearest(float exact) const
    {
        if (levels.empty()) {
            return std::clamp(std::nearbyint(exact), lowest, highest);
        }
        size_t place = 0;
        for (size_t i = 1; i < levels.size(); ++i) {
            place += 2 * exact > levels[i - 1] + levels[i] ? 1 : 0;
        }
        return levels[place];
    }

    Tensor nearest(const Tensor& exact) const;
    /// For each value, the two neighbouring codes that it lies between, or is nearest to.
    std::pair<Tensor, Tensor> around(const Tensor& exact) const;
    float meanGap() const;
};

} // namespace bitpress
