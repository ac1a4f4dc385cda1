#pragma once

#include "engine/graph/model.h"

namespace bitpress::pt2 {

/// Checks what the engine takes for granted of a model, and torch.export always gives: that its
/// parts agree in number and kind. Throws Malformed, or an input error beyond a limit.
void requireConsistent(const Model& model, const std::string& where);

} // namespace bitpress::pt2
