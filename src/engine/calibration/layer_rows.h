#pragma once

// A convolution is a linear layer on the patches of its input. Both multiply "rows".

#include "engine/graph/graph.h"

namespace bitpress {

class LayerRows {
public:
    LayerRows(const Node& layer, const Shape& weightShape, const Tensor& input);

    int64_t count() const;
    /// [groups, rows, width], with the columns in the order of the flattened weight's.
    Tensor take(const std::vector<int64_t>& rows) const;

private:
    /// A view: [positions…, channels, taps…].
    Tensor m_patches;
    int64_t m_positionAxes = 0;
    int64_t m_width = 0;
};

} // namespace bitpress
