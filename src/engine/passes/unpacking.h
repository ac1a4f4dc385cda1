#pragma once

// Spells out `qdq::unpack` in plain ATen operators.

#include "engine/graph/emitter.h"

namespace bitpress {

/// Like `info` in float32, with its last `dropped` axes replaced by `sizes`.
TensorInfo floatsEnding(const TensorInfo& info, size_t dropped, const Shape& sizes);

/// Dequantizes the whole weight, or only the rows that the embedding node `lookUp` reads. The last
/// node that it emits has the result.
void emitUnpacking(Emitter& e, const Node& node, const Node* lookUp = nullptr);

/// Unpacks only the rows that a bag looks up, and lets it pool those in their order.
Node bagOfUnpackedRows(Emitter& e, const Node& table, Node bag);

} // namespace bitpress
