#pragma once

#include "engine/conversion/prepared.h"

namespace bitpress {

/// Where the rounding of one call of a layer enters the float model. All are graph values.
struct ErrorTap {
    const PlannedLayer* planned = nullptr;
    std::string output;
    /// What the rounded weights and the corrected bias add to `output`.
    std::string weightError;
    /// A copy that this layer alone reads; empty if its input stays in float.
    std::string input;
    /// Set if the input is rounded with a scale for each group or token.
    std::string roundedInput;
    /// Set for a static layer.
    std::optional<ActivationScale> inputScale;
    /// Set if the layer writes int8: the value after its activation, and its scale.
    std::string result;
    ActivationScale resultScale;
};

/// The prepared float model, which also computes each layer's error without passing it on.
struct TappedModel {
    Model model;
    std::vector<ErrorTap> taps;
};

/// `converted` was made from `prepared`. The plan must outlive the result.
TappedModel withErrorTaps(const Prepared& prepared, const Plan& plan, const Model& converted,
                          const Job& job);

} // namespace bitpress
