#include "engine/algorithms/int4_groups/int4_groups.h"

#include "engine/conversion/rounding.h"
#include "engine/runtime/aten.h"

namespace bitpress {
namespace {

class ClipSearch : public Algorithm {
public:
    ClipSearch()
        : Algorithm({.name = "clip_search",
                     .title = msg("Clip search"),
                     .purpose = msg("Chooses the range of each int4 group by its effect on the "
                                    "layer's output."),
                     .isSlow = true,
                     .isForInt4 = true,
                     .needsHessians = true})
    {
    }

    void weighColumns(const Tensor& hessian, std::vector<float>& importance) const override
    {
        const at::Tensor pivots = toAten(pivotsOf(hessian)).mean(0);
        const Tensor relative = fromAten(pivots.div(pivots.mean()));
        importance.assign(relative.values<float>().begin(), relative.values<float>().end());
    }
};

} // namespace

const Algorithm* clipSearch()
{
    static const ClipSearch instance;
    return &instance;
}

const Algorithm* asymmetricGroups()
{
    static const Algorithm instance(
        {.name = "asymmetric_groups",
         .title = msg("Asymmetric groups"),
         .purpose = msg("Gives each int4 group a zero point, and a scale of one byte."),
         .addsZeroPoints = true});
    return &instance;
}

} // namespace bitpress
