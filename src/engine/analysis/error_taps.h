#pragma once

#include "engine/conversion/prepared.h"

namespace bitpress {

/// Where one layer call's quantization error enters the float model. Strings name graph values.
struct ErrorTap {
    const PlannedLayer* planned = nullptr;
    std::string output;
    /// What the rounded weights and the corrected bias add to `output`.
    std::string weightError;
    /// An alias of the input that only this layer reads; empty if the input stays in float.
    std::string input;
    /// Set if the input is rounded with a scale for each group or token.
    std::string roundedInput;
    /// Set for a static layer.
    std::optional<ActivationScale> inputScale;
    /// Set if the layer writes int8: the value after its activation, and its scale.
    std::string result;
    ActivationScale resultScale;
};

/// The prepared float model, with added nodes that compute each layer's error but do not apply it.
struct TappedModel {
    Model model;
    std::vector<ErrorTap> taps;
};

/// `converted` was made from `prepared`. The plan must outlive the result.
TappedModel withErrorTaps(const Prepared& prepared, const Plan& plan, const Model& converted,
                          const Job& job);

} // namespace bitpress
