#pragma once

// Private to runtime/.

#include "engine/graph/model.h"

namespace bitpress {

/// Rewrites 2-D convolutions onto the fastest kernels, for the interpreter only. Feature maps stay
/// channels-last between convolutions, and are copied to contiguous for layout-sensitive operators.
/// Value names are kept. If such a copy could miss an in-place write, the model is returned
/// unchanged.
Model withFastConvolutions(const Model& model);
/// The same without Winograd's kernel, which has no gradient.
Model withChannelsLast(const Model& model);

} // namespace bitpress
