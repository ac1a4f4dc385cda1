#include "engine/algorithms/pruning/removal_cost.h"

#include <ATen/ops/linalg_cholesky.h>
#include <ATen/ops/linalg_solve.h>

namespace bitpress {
namespace {

constexpr int64_t mostRowsOfBatch = 1024;
/// On the diagonal of the correlation matrix. It grows with the ratio of channels to rows.
constexpr double leastRidge = 0.01;
constexpr double ridgeForAsManyRows = 0.2;

/// [sets, size, size]
at::Tensor blocksOf(const at::Tensor& matrix, const at::Tensor& channels)
{
    return matrix.take(channels.unsqueeze(2).mul(matrix.size(1)).add(channels.unsqueeze(1)));
}

} // namespace

at::Tensor RemovalCost::of(const at::Tensor& channels) const
{
    const at::Tensor inverses = blocksOf(m_inverse, channels);
    const at::Tensor fishers = blocksOf(m_fisher, channels);
    const at::Tensor costs = channels.size(1) == 1
                                 ? fishers.div(inverses).flatten()
                                 : at::linalg_solve(inverses, fishers).diagonal(0, 1, 2).sum(1);
    return costs.clamp_min(0);
}

void RemovalCost::remove(const at::Tensor& channels)
{
    const at::Tensor rows = m_inverse.index_select(0, channels);
    const at::Tensor shares = at::linalg_solve(rows.index_select(1, channels), rows);
    m_inverse.addmm_(rows.t(), shares, 1, -1);
    // The other channels take over the removed ones' gradients, in those shares.
    const at::Tensor own = m_fisher.index_select(0, channels);
    const at::Tensor half = own.addmm(own.index_select(1, channels), shares, 1, -0.5);
    m_fisher.addmm_(shares.t(), half, 1, -1).addmm_(half.t(), shares, 1, -1);
}

RemovalCost RemovalCost::restrictedTo(const at::Tensor& channels) const
{
    return {blocksOf(m_inverse, channels.unsqueeze(0))[0],
            blocksOf(m_fisher, channels.unsqueeze(0))[0]};
}

void RemovalMoments::add(const at::Tensor& inputs, const at::Tensor& gradients)
{
    const int64_t channels = inputs.size(2);
    // Positions count by their gradient's size, which also leaves out padding.
    const at::Tensor allWeights = gradients.norm(2, {2}).flatten();
    if (!(allWeights.sum().item().toDouble() > 0) || !inputs.sum().isfinite().item().toBool()) {
        return;
    }
    if (!m_origin.defined()) {
        m_origin = allWeights.matmul(inputs.flatten(0, 1)).div_(allWeights.sum());
        m_sums = inputs.new_zeros({channels});
        m_products = inputs.new_zeros({channels, channels});
        m_fisher = m_products.clone();
    }
    const at::Tensor centred = inputs.sub(m_origin);
    m_wholeEffect += centred.mul(gradients).sum(1).square_().sum().item().toDouble();

    // An odd stride does not stay in one column of a map.
    const int64_t stride = (allWeights.numel() / mostRowsOfBatch) | 1;
    const auto some = [&](const at::Tensor& all) { return all.slice(0, 0, all.size(0), stride); };
    const at::Tensor weights = some(allWeights);
    const at::Tensor rows = some(centred.flatten(0, 1)).contiguous();
    const at::Tensor slopes = some(gradients.flatten(0, 1)).contiguous();
    m_sums.addmv_(rows.t(), weights);
    m_products.addmm_(rows.t().mul(weights), rows);
    m_fisher.addmm_(slopes.t(), slopes);
    m_weight += weights.sum().item().toDouble();
    m_squaredWeight += weights.square().sum().item().toDouble();
}

RemovalCost RemovalMoments::cost() const
{
    const at::Tensor means = m_sums.div(m_weight);
    const at::Tensor correlation = m_products.div(m_weight).sub_(means.outer(means));
    const at::Tensor variances = correlation.diagonal().clamp_min(0);
    const at::Tensor spreads = variances.add(variances.mean(), 1e-6).add_(1e-30).sqrt_();
    correlation.div_(spreads).div_(spreads.unsqueeze(1));
    const double rows = m_weight * m_weight / m_squaredWeight;
    correlation.diagonal().fill_(1 + leastRidge +
                                 (ridgeForAsManyRows * static_cast<double>(means.numel()) / rows));
    // F treats the positions as independent, but neighbours' errors add up. So it is scaled to the
    // effect that was measured over whole samples.
    const at::Tensor fisher = m_fisher.mul(spreads).mul_(spreads.unsqueeze(1));
    fisher.mul_(m_wholeEffect / std::max(fisher.trace().item().toDouble(), 1e-30));
    return {at::linalg_cholesky(correlation).cholesky_inverse().contiguous(), fisher};
}

} // namespace bitpress
