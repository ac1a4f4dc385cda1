#pragma once

#include "engine/graph/model.h"

namespace bitpress {

/// A frozen batch norm is exported as x × scale + shift, with a constant for each channel. Where
/// that follows a convolution, this makes it a batch norm again, which can be folded.
Model withFrozenNormsRestored(const Model& model);

} // namespace bitpress
