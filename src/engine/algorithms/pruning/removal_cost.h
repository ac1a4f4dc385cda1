#pragma once

// What removing some of a layer's input channels costs, once least squares has made up for them
// from the others: Optimal Brain Surgeon (Hassibi and Stork 1993) on channels. With H the inputs'
// covariance and F the second moments of the loss's gradient in them, a set S costs
// trace(F_SS (H⁻¹_SS)⁻¹).

#include "engine/runtime/aten.h"

namespace bitpress {

class RemovalCost {
public:
    RemovalCost(at::Tensor inverse, at::Tensor fisher)
        : m_inverse(std::move(inverse)), m_fisher(std::move(fisher))
    {
    }

    /// The cost of each row of `channels`, [sets, size], if it alone is removed.
    at::Tensor of(const at::Tensor& channels) const;
    /// Makes the later costs those of the refitted layer without these channels.
    void remove(const at::Tensor& channels);
    /// A copy that knows only these channels, numbered from 0. Their costs stay exact.
    RemovalCost restrictedTo(const at::Tensor& channels) const;

private:
    at::Tensor m_inverse;
    at::Tensor m_fisher;
};

/// Collects those two matrices for one layer.
class RemovalMoments {
public:
    /// Both are [samples, positions, channels].
    void add(const at::Tensor& inputs, const at::Tensor& gradients);
    /// False until a gradient has reached the layer.
    bool hasRows() const { return m_weight > 0; }
    RemovalCost cost() const;

private:
    at::Tensor m_origin;
    at::Tensor m_sums;
    at::Tensor m_products;
    at::Tensor m_fisher;
    double m_weight = 0;
    double m_squaredWeight = 0;
    /// The effect of replacing each channel by its mean, summed over the channels.
    double m_wholeEffect = 0;
};

} // namespace bitpress
