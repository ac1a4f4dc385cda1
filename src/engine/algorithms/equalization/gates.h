#pragma once

// SiLU and hard-swish are x × gate(x), and a squeeze-and-excitation block is x × gate(mean of x).
// A factor on a channel of x passes through such a product, as long as the gate sees x without it.

#include "engine/conversion/prepared.h"

namespace bitpress {

/// Whether the node is SiLU or hard-swish.
bool isSelfGated(const Node& node);
/// For a product of a value and a sigmoid, hard or not, that value; else empty.
std::string gatedOperandOf(const Node& node, const DataFlow& flow);
bool hasGates(const Graph& graph);

/// The inputs beyond which an activation is as good as constant; infinite where it never is.
Range activeRangeOf(const Node& activation);

/// Gives each gate back the factors of `Prepared::gateDivisors`. Between static layers on ONNX
/// Runtime the gates then run on int8, which spares converting every map to float and back.
void rewriteGates(Prepared& prepared, const Plan& plan);

} // namespace bitpress
