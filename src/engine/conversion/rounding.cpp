#include "engine/conversion/rounding.h"

#include "engine/runtime/aten.h"

namespace bitpress {

Tensor costsOf(const RoundingProblem& problem, const Tensor& codes)
{
    const at::Tensor errors =
        toAten(problem.weight).addcmul(toAten(codes), toAten(problem.scales), -1);
    return fromAten(errors.bmm(toAten(problem.hessian)).mul_(errors).sum(2));
}

} // namespace bitpress
