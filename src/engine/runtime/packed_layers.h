#pragma once

// Private to runtime/.

#include "engine/graph/model.h"

namespace bitpress {

/// Rewrites layers to read their quantized weights directly, for the interpreter only. An embedding
/// dequantizes only the rows that are looked up. A linear layer uses an int8 matrix product, if the
/// CPU computes that quickly and without saturating.
Model withPackedLayers(Model model);

} // namespace bitpress
