#pragma once

// The quantize and dequantize nodes of PyTorch's quantized_decomposed namespace.

#include "engine/graph/graph.h"

#include <algorithm>

namespace bitpress {

namespace qdq {
constexpr const char* quantize = "quantized_decomposed.quantize_per_tensor.default";
constexpr const char* dequantize = "quantized_decomposed.dequantize_per_tensor.default";
constexpr const char* dequantizeChannels = "quantized_decomposed.dequantize_per_channel.default";
} // namespace qdq

inline bool isQdq(const Node& node)
{
    return node.target.starts_with("quantized_decomposed.");
}

inline bool isQuantized(const Graph& graph)
{
    return std::ranges::any_of(graph.nodes, isQdq);
}

} // namespace bitpress
