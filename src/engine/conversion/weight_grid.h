#pragma once

#include "engine/plan/plan.h"
#include "engine/quantization/code_set.h"
#include "engine/quantization/int4.h"

namespace bitpress {

/// The values that a stored weight may take.
struct WeightGrid {
    /// Int8, Int4 or Blocks.
    WeightForm form = WeightForm::Int8;
    /// The largest code.
    int64_t limit = fullWeightLimit;
    /// Whether the codes that a kernel adds in pairs must keep within `largestPairSum`.
    bool safePairs = false;
    /// For int8, a floor for each output channel.
    std::optional<Tensor> smallestScales;
    /// How many weights of a row share a scale; 0 for all of an int8 row.
    int64_t groupSize = 0;
    Int4Form int4Form = Int4Form::Symmetric;
    const BlockType* blocks = nullptr;

    static WeightGrid of(const BlockType& type);

    CodeSet codeSet() const;
    /// Whether a group's range is worth a search, since it has few codes.
    bool isCoarse() const;

    /// Chooses the scales, and rounds to the nearest code. Throws std::domain_error if a weight is
    /// not finite. For `importance`, see `quantizeToInt4`.
    QuantizedWeight nearest(const Tensor& weight, std::span<const float> importance = {}) const;
    /// The nearest scales that can be stored.
    Tensor storable(const Tensor& scales) const;

    // These three give float32 of [rows, width]. A weight is (code - offset) × scale.
    Tensor codesOf(const QuantizedWeight& quantized, int64_t width) const;
    Tensor offsetsOf(const QuantizedWeight& quantized, int64_t width) const;
    Tensor scalesOf(const QuantizedWeight& quantized, int64_t width) const;
    /// Packs `codes`, float32 of [rows, width], in the format and with the scales of `like`.
    QuantizedWeight withCodes(const QuantizedWeight& like, const Tensor& codes) const;
};

/// The grid for int8 weights that run on the plan's integer kernels.
WeightGrid kernelGridOf(const Plan& plan);

} // namespace bitpress
