#pragma once

#include "engine/plan/plan.h"

namespace bitpress {

/// Whether the file might be noticeably slower than float and so needs timing, as for depthwise,
/// narrow and partly quantized models. False if the model is tiny, or if its integer kernels do
/// many multiplications for each activation that is quantized.
bool mayBeSlower(const Plan& plan, const Graph& graph);

/// The positions in `plan.layers` at which a CNN's early stages end, within the first half of its
/// multiplications. Their maps are so large that passes over them may cost more than int8 saves.
std::vector<size_t> earlyStagesOf(const Plan& plan, const Graph& graph);

} // namespace bitpress
