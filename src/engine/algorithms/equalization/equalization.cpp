#include "engine/algorithms/equalization/equalization.h"

#include "engine/algorithms/equalization/balancer.h"
#include "engine/algorithms/equalization/gates.h"

#include <algorithm>

namespace bitpress {
namespace {

/// The three algorithms share one graph pass, since each layer's scales depend on earlier layers'.
class ChannelBalancing : public Algorithm {
public:
    using Algorithm::Algorithm;

    void rewriteFromStatistics(Prepared& prepared, const Plan& plan, const Job& job) const override
    {
        const Algorithm* first = *std::ranges::find_if(plan.recipe.repairs, [](auto* algorithm) {
            return dynamic_cast<const ChannelBalancing*>(algorithm) != nullptr;
        });
        if (this == first && prepared.hasTwoBatches) {
            balanceChannels(prepared, plan, job);
        }
        if (!prepared.hasTwoBatches && this != gateScales()) {
            prepared.lackedSamplesToBalance = true;
        }
    }
};

class GateScales : public ChannelBalancing {
public:
    GateScales()
        : ChannelBalancing({.name = "gate_scales",
                            .title = msg("Gate scales"),
                            .purpose = msg("Evens out the channels through SiLU, hard-swish and "
                                           "squeeze-and-excitation gates."),
                            .isOptIn = true}) // it changes the graph
    {
    }

    void rewriteFromStatistics(Prepared& prepared, const Plan& plan, const Job& job) const override
    {
        ChannelBalancing::rewriteFromStatistics(prepared, plan, job);
        rewriteGates(prepared, plan);
    }
};

} // namespace

const Algorithm* equalization()
{
    static const ChannelBalancing instance(
        {"equalization", msg("Cross-layer equalization"),
         msg("Evens out the channels between static layers, at no cost in speed.")});
    return &instance;
}

const Algorithm* smoothQuant()
{
    static const ChannelBalancing instance(
        {"smoothquant", msg("SmoothQuant"),
         msg("Moves outlier channels from a static linear layer's input into its weights.")});
    return &instance;
}

const Algorithm* gateScales()
{
    static const GateScales instance;
    return &instance;
}

} // namespace bitpress
