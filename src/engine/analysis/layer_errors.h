#pragma once

#include "engine/data/samples.h"
#include "engine/plan/plan.h"

namespace bitpress {

class Interpreter;
struct Prepared;

struct LayerError {
    std::string modulePath;
    /// In decibels, at the layer's output, so it includes the error of earlier layers.
    double sqnr = 0;
};

/// Only the first few samples, since every layer's float output is kept in memory for them.
Samples samplesForLayerErrors(const Samples& samples, const Plan& plan);

/// Compares each layer's output in `simulation` with that in the prepared float model, which has
/// the same channel scaling. The result is in execution order.
std::vector<LayerError> measureLayerErrors(const Prepared& prepared, Interpreter& simulation,
                                           const Plan& plan, const Samples& samples,
                                           const Job& job);

} // namespace bitpress
