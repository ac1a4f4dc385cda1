#pragma once

#include "engine/compress/prepared.h"
#include "engine/compress/refined_layer.h"

namespace bitpress {

/// Compresses the weights and inserts the quantize and dequantize nodes. Layers keep their ids, and
/// no float copy of a quantized weight remains.
Model convert(const Prepared& prepared, const Plan& plan, const Refinement& refinement = {},
              const Job& job = {});

} // namespace bitpress
