#pragma once

#include "engine/data/samples.h"
#include "engine/plan/plan.h"

namespace bitpress {

/// Scales the input channels of linear layers so that int4 costs least, as AWQ does (Lin et al.
/// 2024), but by what GPTQ cannot make up for. The inverse scales fold into the weights before
/// them.
const Algorithm* scaleSearch();

/// `Statistics::pivots` for the inputs that it can scale. `model` is pruned.
std::map<std::string, Tensor> findPivots(const Model& model, const Plan& plan,
                                         const Samples& samples, const Job& job);

} // namespace bitpress
