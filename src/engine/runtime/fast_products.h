#pragma once

#include "engine/graph/model.h"

namespace bitpress {

/// Runs large float linear layers on kernels that oneDNN compiles for their shapes. Only the
/// interpreter can run the result.
Model withFastProducts(Model model);

} // namespace bitpress
