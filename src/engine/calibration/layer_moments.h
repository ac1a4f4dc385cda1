#pragma once

#include "engine/core/tensor.h"

namespace bitpress {

/// Accumulates the mean and the Hessian of a layer's input rows, in memory that does not grow with
/// their number.
class LayerMoments {
public:
    /// With `centred`, a bias will take care of the means.
    LayerMoments(int64_t groups, int64_t width, bool centred);

    /// [groups, count, width]
    void add(const Tensor& rows);

    /// H, damped: [groups, width, width]. Nothing if there are no rows, or they are not finite.
    std::optional<Tensor> hessian() const;
    /// [groups, width, 1]
    Tensor means() const;

private:
    bool m_centred;
    int64_t m_count = 0;
    /// Taken from every row, so that centring cancels no large numbers.
    Tensor m_origin;
    Tensor m_sums;
    Tensor m_products;
};

} // namespace bitpress
