#pragma once

#include "engine/graph/model.h"

namespace bitpress::pt2 {

/// Checks invariants that torch.export guarantees and the engine assumes: that a model's parts
/// agree in number and kind. Throws Malformed, or an input error if a limit is exceeded.
void requireConsistent(const Model& model, const std::string& where);

} // namespace bitpress::pt2
