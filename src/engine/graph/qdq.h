#pragma once

// The nodes that compression adds to a graph.

#include "engine/graph/graph.h"

#include <algorithm>

namespace bitpress {
namespace qdq {

// PyTorch's own, with fixed scales.
constexpr const char* quantize = "quantized_decomposed.quantize_per_tensor.default";
constexpr const char* dequantize = "quantized_decomposed.dequantize_per_tensor.default";
constexpr const char* dequantizeChannels = "quantized_decomposed.dequantize_per_channel.default";
// PyTorch's own, with a scale found on every call. XNNPACK reads them as a scale for each row.
constexpr const char* chooseScale = "quantized_decomposed.choose_qparams.tensor";
constexpr const char* quantizeDynamic = "quantized_decomposed.quantize_per_tensor.tensor";
constexpr const char* dequantizeDynamic = "quantized_decomposed.dequantize_per_tensor.tensor";

// Ours. No file holds them: they become a runtime's kernel, or plain operators.

/// (codes, scales, size) gives a float32 weight of that size. The codes' type says their form:
///   float16  the weight itself, and no scales
///   int8     of the weight's shape, with scales of [rows]
///   uint8    [rows, groups, group / 2], with scales of [rows, groups]. Each byte holds two codes,
///            the first in its low half; a code is its value plus 8. Rows may be padded.
/// An int8 weight may also have column_scales, and then column_offsets, which are applied last.
/// With `indices`, which only the interpreter gives it, it looks those rows up.
constexpr const char* unpack = "bitpress.unpack.default";
/// (input, group_size, asymmetric) rounds each group along the last axis to 8 bits, with a scale
/// of its own, and if it is asymmetric a zero point too. A group size of 0 is the whole axis.
constexpr const char* roundGroups = "bitpress.round_groups.default";

constexpr int64_t int4Offset = 8;
constexpr double smallestGroupScale = 1e-30;

} // namespace qdq

inline bool isQdq(const Node& node)
{
    return node.target.starts_with("quantized_decomposed.") || node.target.starts_with("bitpress.");
}

inline bool isQuantized(const Graph& graph)
{
    return std::ranges::any_of(graph.nodes, isQdq);
}

} // namespace bitpress
