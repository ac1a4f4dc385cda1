#include "engine/calibration/layer_moments.h"

#include "engine/runtime/aten.h"

namespace bitpress {
namespace {

// Damping, as fractions of the median diagonal entry. It grows with the ratio of width to rows.
constexpr double leastDamping = 0.01;
constexpr double dampingForAsManyRowsAsColumns = 0.2;
// Relative damping of each diagonal entry; above float32's error, so H stays positive definite.
constexpr double ownDamping = 1e-3;
/// Only the blocks on and below the diagonal of the symmetric sum are computed.
constexpr int64_t momentBlockWidth = 384;

void addProducts(const at::Tensor& sum, const at::Tensor& rows)
{
    for (int64_t first = 0; first < rows.size(2); first += momentBlockWidth) {
        const int64_t end = first + momentBlockWidth;
        sum.slice(1, first, end)
            .slice(2, 0, end)
            .baddbmm_(rows.slice(2, first, end).transpose(1, 2), rows.slice(2, 0, end));
    }
}

} // namespace

LayerMoments::LayerMoments(int64_t groups, int64_t width, bool centred)
    : m_centred(centred), m_origin(DType::Float32, {groups, 1, width}),
      m_sums(DType::Float32, {groups, 1, width}), m_products(DType::Float32, {groups, width, width})
{
}

void LayerMoments::add(const Tensor& rows)
{
    if (m_count == 0 && m_centred) {
        m_origin = fromAten(toAten(rows).mean(1, true));
    }
    const at::Tensor shifted = toAten(rows).sub(toAten(m_origin)).contiguous();
    m_count += shifted.size(1);
    toAten(m_sums).add_(shifted.sum(1, true));
    addProducts(toAten(m_products), shifted);
}

std::optional<Tensor> LayerMoments::hessian(int64_t inputs) const
{
    const at::Tensor moments = toAten(m_products).tril();
    moments.add_(toAten(m_products).tril(-1).transpose(1, 2)).div_(m_count);
    if (m_centred) {
        const at::Tensor means = toAten(m_sums).div(m_count);
        moments.baddbmm_(means.transpose(1, 2), means, 1, -1);
    }
    const at::Tensor energies = moments.diagonal(0, 1, 2).slice(1, 0, inputs);
    if (m_count == 0 || !energies.isfinite().all().item().toBool()) {
        return std::nullopt;
    }
    const double scarcity = static_cast<double>(energies.size(1)) / static_cast<double>(m_count);
    const at::Tensor usual = std::get<0>(energies.median(1, true))
                                 .maximum(energies.mean(1, true).mul(0.01))
                                 .clamp_min(1e-20);
    energies.clamp_min_(0)
        .mul_(1 + ownDamping)
        .add_(usual, leastDamping + (dampingForAsManyRowsAsColumns * scarcity));
    return fromAten(moments);
}

Tensor LayerMoments::means() const
{
    return fromAten(toAten(m_sums).div(m_count).add_(toAten(m_origin)).transpose(1, 2));
}

} // namespace bitpress
