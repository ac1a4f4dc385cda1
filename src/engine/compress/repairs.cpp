#include "engine/compress/repairs.h"

namespace bitpress {
namespace {

struct RepairFacts {
    const char* name;
    Message title;
    Message purpose;
    bool slow = false;
};

/// In the order of Repair.
const std::vector<RepairFacts>& repairFacts()
{
    static const std::vector<RepairFacts> all{
        {"bias_correction", msg("Bias correction"),
         msg("Takes back the shift that rounded weights give each output.")},
        {"norm_smoothing", msg("Norm smoothing"),
         msg("Tames the channels that a layer norm amplifies, before dynamic layers.")},
        {"equalization", msg("Cross-layer equalization"),
         msg("Evens out the channels between static layers, at no cost in speed.")},
        {"smoothquant", msg("SmoothQuant"),
         msg("Moves outlier channels from a static linear layer's input into its weights.")},
        {"safe_scales", msg("Saturation-safe scales"),
         msg("Gives ONNX weights nearly 8 bits in place of 7, and stays right on any processor.")},
        {"gptq", msg("GPTQ"), msg("Lets each weight make up for the rounding of those before it."),
         true},
        {"adaround", msg("AdaRound"), msg("Learns whether to round each weight up or down."), true},
        {"gate_scales", msg("Gate scales"),
         msg("Evens out the channels through SiLU, hard-swish and squeeze-and-excitation gates.")},
    };
    return all;
}

const RepairFacts& factsOf(Repair repair)
{
    return repairFacts().at(static_cast<size_t>(repair));
}

} // namespace

const Choices<Repair>& repairNames()
{
    static const Choices<Repair> all = [] {
        Choices<Repair> choices;
        for (const RepairFacts& facts : repairFacts()) {
            choices.emplace_back(facts.name, static_cast<Repair>(choices.size()));
        }
        return choices;
    }();
    return all;
}

Message describe(Repair repair)
{
    return factsOf(repair).title;
}

Message purposeOf(Repair repair)
{
    return factsOf(repair).purpose;
}

bool isSlow(Repair repair)
{
    return factsOf(repair).slow;
}

Repairs thoroughRepairs()
{
    Repairs all;
    for (const auto& [name, repair] : repairNames()) {
        all.insert(repair);
    }
    all.erase(Repair::GateScales); // it changes the graph, so tuning adds it where it is needed
    return all;
}

Repairs quickRepairs()
{
    Repairs quick = thoroughRepairs();
    std::erase_if(quick, isSlow);
    return quick;
}

} // namespace bitpress
