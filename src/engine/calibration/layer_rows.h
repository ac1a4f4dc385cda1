#pragma once

// A layer's input as matrix rows: vectors for a linear layer, im2col patches for a convolution.

#include "engine/graph/graph.h"

namespace bitpress {

class LayerRows {
public:
    LayerRows(const Node& layer, const Shape& weightShape, const Tensor& input);

    int64_t count() const;
    /// The given rows as [groups, rows, width], with columns in the flattened weight's order.
    Tensor take(const std::vector<int64_t>& rows) const;

private:
    /// A view of the padded input: [positions…, channels, taps…].
    Tensor m_patches;
    int64_t m_positionAxes = 0;
    int64_t m_width = 0;
};

} // namespace bitpress
