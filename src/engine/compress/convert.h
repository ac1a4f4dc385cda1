#pragma once

#include "engine/compress/calibration.h"
#include "engine/compress/int8.h"

namespace bitpress {

/// The scale that the plan gives a value that it reads or writes as int8.
ActivationScale scaleOf(const std::string& value, const Plan& plan, const Statistics& statistics);

/// Carries out the plan on a normalized model: prunes, folds, compresses the weights and inserts
/// the quantize and dequantize nodes. No float copy of a quantized weight remains.
Model convert(const Model& model, const Plan& plan, const Statistics& statistics,
              const Job& job = {});

} // namespace bitpress
