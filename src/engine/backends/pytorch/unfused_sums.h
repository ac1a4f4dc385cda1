#pragma once

#include "engine/graph/model.h"

namespace bitpress {

/// Inductor fuses an int8 layer with the sum after it, and adds into the other operand in place,
/// even if that is a frozen constant or the caller's input. Every call after the first is then
/// wrong. This writes such a sum as y − (−x), which is exact and which it does not fuse.
Model withUnsafeSumsUnfused(Model model);

} // namespace bitpress
