#pragma once

#include "engine/calibration/statistics.h"

namespace bitpress {

/// Scales the input channels of linear layers so that int4 costs least, as AWQ does (Lin et al.
/// 2024), but by what GPTQ cannot make up for. The inverse scales fold into the weights before
/// them.
const Algorithm* scaleSearch();

/// For the inputs that gain by it, in any target. `pruned` is the model before folding.
InputScales findInputScales(const Model& pruned, const Plan& plan, const Samples& samples,
                            const Job& job);

} // namespace bitpress
