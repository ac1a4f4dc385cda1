#pragma once

#include "engine/graph/model.h"

namespace bitpress::lowering {

/// Replaces each complex value by its real and imaginary parts, since ONNX Runtime has no complex
/// type. Fourier transforms keep their operators, but take and give a last axis of those two parts,
/// or of the real part alone. An operator with no such form keeps its complex values.
Model withComplexPairs(Model model);

} // namespace bitpress::lowering
