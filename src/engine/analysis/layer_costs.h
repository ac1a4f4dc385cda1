#pragma once

#include "engine/compress/plan.h"

namespace bitpress {

/// Of one call at the sizes that the model was exported with; 0 for a look-up.
double multiplicationsOf(const Layer& layer, const Graph& graph);

/// Whether the integer kernels do so much for each value that is rounded for them that the file
/// is surely faster than float. Depthwise, narrow and partly quantized models have to be timed.
bool isSurelyFaster(const Plan& plan, const Graph& graph);

} // namespace bitpress
