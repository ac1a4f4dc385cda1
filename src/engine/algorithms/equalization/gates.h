#pragma once

// SiLU and hard-swish are x × gate(x), and a squeeze-and-excitation block is x × gate(mean of x). A
// per-channel scale on x passes through such a product if the gate still sees the unscaled x.

#include "engine/conversion/prepared.h"

namespace bitpress {

/// Whether the node is SiLU or hard-swish.
bool isSelfGated(const Node& node);
/// If the node is x × sigmoid(…) or x × hardsigmoid(…), the name of x; otherwise empty.
std::string gatedOperandOf(const Node& node, const DataFlow& flow);
bool hasGates(const Graph& graph);

/// The input range outside which an activation saturates; infinite at an end where it does not.
Range activeRangeOf(const Node& activation);

/// Multiplies each gate's input by its `Prepared::gateDivisors`, to undo the scaling. Between
/// static layers, also runs gates on int8 if the backend can, to avoid float round trips.
void rewriteGates(Prepared& prepared, const Plan& plan);

} // namespace bitpress
