#pragma once

#include "engine/plan/plan.h"

namespace bitpress {

/// Whether the file might be noticeably slower than float and so needs timing, as for depthwise,
/// narrow and partly quantized models. False if the model is tiny, or if its integer kernels do
/// many multiplications for each activation that is quantized.
bool mayBeSlower(const Plan& plan, const Graph& graph);

} // namespace bitpress
