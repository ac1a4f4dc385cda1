#pragma once

#include "engine/plan/plan.h"

namespace bitpress {

/// The multiplications in one call at the sizes that the model was exported with; 0 for a look-up.
double multiplicationsOf(const Layer& layer, const Graph& graph);

/// Whether it takes timing to tell that the file is not noticeably slower than float, as for
/// depthwise, narrow and partly quantized models. It does not if the model is tiny, or if the
/// integer kernels do much for each value that is rounded for them.
bool mayBeSlower(const Plan& plan, const Graph& graph);

} // namespace bitpress
