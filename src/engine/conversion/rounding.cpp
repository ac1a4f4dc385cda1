#include "engine/conversion/rounding.h"

#include "engine/runtime/aten.h"

#include <ATen/ops/linalg_cholesky.h>

namespace bitpress {

Tensor roundingOrderOf(const Tensor& hessian)
{
    return fromAten(toAten(hessian).diagonal(0, 1, 2).sum(0).argsort(/*stable=*/true, /*dim=*/0,
                                                                     /*descending=*/true));
}

Tensor choleskyFactorOf(const Tensor& hessian, const Tensor& order)
{
    const at::Tensor backwards = toAten(order).flip(0);
    return fromAten(
        at::linalg_cholesky(toAten(hessian).index_select(1, backwards).index_select(2, backwards))
            .flip({1, 2}));
}

Tensor pivotsOf(const Tensor& hessian)
{
    const Tensor order = roundingOrderOf(hessian);
    const at::Tensor roots = toAten(choleskyFactorOf(hessian, order)).diagonal(0, 1, 2);
    return fromAten(roots.square().index_select(1, toAten(order).argsort()));
}

Tensor costsOf(const RoundingProblem& problem, const Tensor& codes)
{
    const at::Tensor errors =
        toAten(problem.weight).addcmul(toAten(codes), toAten(problem.scales), -1);
    return fromAten(errors.bmm(toAten(problem.hessian)).mul_(errors).sum(2));
}

} // namespace bitpress
