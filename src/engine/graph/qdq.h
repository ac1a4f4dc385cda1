#pragma once

// The nodes that compression adds to a graph.

#include "engine/graph/graph.h"

#include <algorithm>

namespace bitpress {
namespace qdq {

// PyTorch's operators for static quantization.
constexpr const char* quantize = "quantized_decomposed.quantize_per_tensor.default";
constexpr const char* dequantize = "quantized_decomposed.dequantize_per_tensor.default";
constexpr const char* dequantizeChannels = "quantized_decomposed.dequantize_per_channel.default";
// PyTorch's operators for dynamic quantization. XNNPACK runs them with one scale per row.
constexpr const char* chooseScale = "quantized_decomposed.choose_qparams.tensor";
constexpr const char* quantizeDynamic = "quantized_decomposed.quantize_per_tensor.tensor";
constexpr const char* dequantizeDynamic = "quantized_decomposed.dequantize_per_tensor.tensor";

// Bitpress's own operators. Exports lower them to a runtime's kernel or to plain operators.

/// (codes, scales, size) gives a float32 weight of that size. The codes' type says their form:
///   float16  the weight itself, and no scales
///   int8     of the weight's shape, with scales of [rows]
///   int8     [rows, width], with float32 scales of [rows, groups], and perhaps minimums of that
///            shape, which are subtracted: one of ggml's block types
///   uint8    [rows, groups, group / 2], with float32 scales of [rows, groups]. Each byte holds two
///            codes, the first in its low half. A code is its value plus 8, or plus its group's
///            entry of zero_points, which are packed alike: [rows, groups / 2]. Rows may be padded.
///   uint8    [rows, groups, group], with bfloat16 scales of [rows, groups]. A code is its int8
///            value plus 128.
/// An int8 weight may also have column_scales, and then column_offsets, which are applied last.
/// With `indices`, which only the interpreter gives it, it looks those rows up.
constexpr const char* unpack = "bitpress.unpack.default";
/// (input, group_size, asymmetric) fake-quantizes each group along the last axis to 8 bits, with
/// its own scale and, if asymmetric, zero point. A group size of 0 means the whole axis.
constexpr const char* roundGroups = "bitpress.round_groups.default";

/// Has the arguments of aten.lstm.input, and rounds the input and each step's hidden state to 8
/// bits, as ONNX Runtime's DynamicQuantizeLSTM does. `dynamicLstmCell` does so for aten.lstm_cell.
constexpr const char* dynamicLstm = "bitpress.dynamic_lstm.default";
constexpr const char* dynamicLstmCell = "bitpress.dynamic_lstm_cell.default";

/// Whether `unpack` gets two codes in each byte, going by the types of its codes and scales.
constexpr bool isInt4(DType codes, DType scales)
{
    return codes == DType::UInt8 && scales != DType::BFloat16;
}

constexpr int64_t int4Offset = 8;
constexpr int64_t int8Offset = 128;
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
