#pragma once

#include "engine/graph/model.h"

namespace bitpress {

/// Replaces Bitpress's own nodes by the patterns that ExecuTorch hands to XNNPACK's dynamic
/// kernels, and by plain operators where it has none. The result is only good for lowering: run as
/// it stands, it takes one scale for a whole tensor where XNNPACK takes one for each token.
Model inXnnpackForm(const Model& model);

} // namespace bitpress
