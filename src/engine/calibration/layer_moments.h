#pragma once

#include "engine/core/tensor.h"

#include <limits>

namespace bitpress {

/// Accumulates the mean and the Hessian of a layer's input rows, in memory that does not grow with
/// their number.
class LayerMoments {
public:
    /// `centred` subtracts the mean from the rows, for layers whose bias will be corrected.
    LayerMoments(int64_t groups, int64_t width, bool centred);

    /// `rows` is [groups, count, width].
    void add(const Tensor& rows);

    /// The damped Hessian: [groups, width, width]. Nothing if the rows are absent or not finite.
    /// Only the first `inputs` columns are damped, for rows that end in what is to be predicted.
    std::optional<Tensor> hessian(int64_t inputs = std::numeric_limits<int64_t>::max()) const;
    /// The mean row: [groups, width, 1].
    Tensor means() const;

private:
    bool m_centred;
    int64_t m_count = 0;
    /// Subtracted from every row, so that centring avoids catastrophic cancellation.
    Tensor m_origin;
    Tensor m_sums;
    Tensor m_products;
};

} // namespace bitpress
