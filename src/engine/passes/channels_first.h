#pragma once

#include "engine/graph/model.h"

namespace bitpress {

/// A graph from TensorFlow keeps its feature maps channels-last, and permutes them around each
/// convolution. This moves those permutes past the operators in between, until they cancel.
Model withChannelsFirst(Model model);

} // namespace bitpress
