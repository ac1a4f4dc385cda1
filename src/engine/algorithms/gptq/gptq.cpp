// With H = R Rᵀ and R upper triangular, a row costs |Δ R|², and entry j of Δ R depends only on the
// columns up to j. Making each entry small in turn gives GPTQ's codes without an inverse of H.

#include "engine/algorithms/gptq/gptq.h"

#include "engine/conversion/rounding.h"
#include "engine/quantization/safe_pairs.h"
#include "engine/runtime/aten.h"

#include <ATen/Parallel.h>

#include <algorithm>
#include <cmath>

namespace bitpress {
namespace {

/// Errors propagate row by row within a block of columns, and by one matrix product beyond it.
constexpr int64_t blockWidth = 64;

/// The problem with its columns in the order that they are rounded.
class Sweep {
public:
    Sweep(const RoundingProblem& problem, const at::Tensor& order)
        : m_problem(problem), m_weight(toAten(problem.weight).index_select(2, order)),
          m_scales(toAten(problem.scales).index_select(2, order)),
          m_updatedWeights(m_weight.clone()), m_codes(m_weight.new_zeros(m_weight.sizes())),
          m_width(order.numel()), m_partners(m_width, -1)
    {
        const at::Tensor factor = toAten(choleskyFactorOf(problem.hessian, fromAten(order)));
        m_normalizedCholesky = factor.div(factor.diagonal(0, 1, 2).unsqueeze(1)).contiguous();
        const at::Tensor places = order.argsort();
        const int64_t* placeOf = places.const_data_ptr<int64_t>();
        for (size_t column = 0; column < problem.partners.size(); ++column) {
            if (problem.partners[column] >= 0) {
                m_partners[placeOf[column]] = placeOf[problem.partners[column]];
            }
        }
    }

    void roundBlock(int64_t first)
    {
        const int64_t end = std::min(first + blockWidth, m_width);
        at::parallel_for(0, m_weight.numel() / m_width, 16, [&](int64_t from, int64_t to) {
            for (int64_t row = from; row < to; ++row) {
                roundRow(row, first, end);
            }
        });
        const auto block = [&](const at::Tensor& all) { return all.slice(2, first, end); };
        m_updatedWeights.slice(2, end).baddbmm_(
            block(m_weight).addcmul(block(m_codes), block(m_scales), -1),
            m_normalizedCholesky.slice(1, first, end).slice(2, end));
    }

    const at::Tensor& codes() const { return m_codes; }
    at::Tensor unrounded() const { return m_updatedWeights.div(m_scales); }

private:
    void roundRow(int64_t row, int64_t first, int64_t end)
    {
        const float* weight = m_weight.const_data_ptr<float>() + (row * m_width);
        const float* scales = m_scales.const_data_ptr<float>() + (row * m_width);
        float* aims = m_updatedWeights.data_ptr<float>() + (row * m_width);
        float* codes = m_codes.data_ptr<float>() + (row * m_width);
        const float* carry = m_normalizedCholesky.const_data_ptr<float>() +
                             (row / m_weight.size(1) * m_width * m_width);
        for (int64_t column = first; column < end; ++column) {
            float code = m_problem.codes.nearest(aims[column] / scales[column]);
            if (m_partners[column] >= 0) {
                code = safeBeside(code, codes[m_partners[column]]);
            }
            codes[column] = code;
            const float error = weight[column] - (code * scales[column]);
            const float* shares = carry + (column * m_width);
            for (int64_t later = column + 1; later < end; ++later) {
                aims[later] += error * shares[later];
            }
        }
    }

    const RoundingProblem& m_problem;
    at::Tensor m_weight;
    at::Tensor m_scales;
    /// The weights, updated to compensate for the rounding errors so far.
    at::Tensor m_updatedWeights;
    at::Tensor m_codes;
    /// The Cholesky factor R, with each column divided by its diagonal entry.
    at::Tensor m_normalizedCholesky;
    int64_t m_width;
    std::vector<int64_t> m_partners;
};

Rounding roundWithGptq(const RoundingProblem& problem, const Job& job)
{
    const at::Tensor order = toAten(roundingOrderOf(problem.hessian));
    Sweep sweep(problem, order);
    for (int64_t first = 0; first < order.numel(); first += blockWidth) {
        job.checkStop();
        sweep.roundBlock(first);
    }
    const at::Tensor places = order.argsort();
    return {fromAten(sweep.codes().index_select(2, places)),
            fromAten(sweep.unrounded().index_select(2, places))};
}

class Gptq : public Algorithm {
public:
    Gptq()
        : Algorithm(
              {.name = "gptq",
               .title = msg("GPTQ"),
               .purpose = msg("Lets each weight make up for the rounding of those before it."),
               .isSlow = true,
               .isForInt4 = true,
               .needsHessians = true})
    {
    }

    void round(const RoundingProblem& problem, Rounding& rounding, const Job& job) const override
    {
        rounding = roundWithGptq(problem, job);
    }
};

} // namespace

const Algorithm* gptq()
{
    static const Gptq instance;
    return &instance;
}

} // namespace bitpress
