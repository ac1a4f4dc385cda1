#pragma once

#include "engine/recipe/layout.h"

namespace bitpress {

/// The folder that textforge's server reads: a float and a quantized ONNX file, with the model's
/// configuration and tokenizer beside them.
const Layout* textClassifierLayout();

} // namespace bitpress
