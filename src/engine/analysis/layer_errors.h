#pragma once

#include "engine/data/samples.h"
#include "engine/plan/plan.h"

namespace bitpress {

class Interpreter;
struct Prepared;

struct LayerError {
    std::string modulePath;
    /// At the layer's output, so it includes what earlier layers have added. In decibels.
    double sqnr = 0;
};

/// The first few, since every layer's float output is kept for them.
Samples samplesForLayerErrors(const Samples& samples, const Plan& plan);

/// Against the prepared model, whose channels are scaled as the simulation's. In the order that
/// the layers run.
std::vector<LayerError> measureLayerErrors(const Prepared& prepared, Interpreter& simulation,
                                           const Plan& plan, const Samples& samples,
                                           const Job& job);

} // namespace bitpress
