#include "engine/algorithms/safe_scales/safe_scales.h"

#include "engine/conversion/weight_grid.h"

namespace bitpress {
namespace {

class SafeScales : public Algorithm {
public:
    SafeScales()
        : Algorithm({"safe_scales", msg("Saturation-safe scales"),
                     msg("Gives ONNX and OpenVINO weights nearly 8 bits in place of 7, and stays "
                         "right on any processor.")})
    {
    }

    void adjustReducedGrid(WeightGrid& grid, const Plan& plan) const override
    {
        if (plan.capabilities().knownWeightPairs) {
            grid = {.safePairs = true};
        }
    }
};

} // namespace

const Algorithm* safeScales()
{
    static const SafeScales instance;
    return &instance;
}

} // namespace bitpress
