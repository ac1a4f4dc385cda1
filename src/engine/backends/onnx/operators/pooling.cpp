// Maxima and averages over windows.

#include "engine/backends/onnx/builder.h"

#include <algorithm>

namespace bitpress::lowering {
namespace {

OnnxGraph::Attributes windowOf(Builder& b)
{
    const Node& node = b.node();
    const size_t axes = spatialAxes(b);
    const std::vector<int64_t> kernel = perAxis(node, "kernel_size", axes, {});
    const std::vector<int64_t> padding = perAxis(node, "padding", axes, {0});
    std::vector<int64_t> pads = padding;
    pads.insert(pads.end(), padding.begin(), padding.end());
    return {{"kernel_shape", kernel},
            {"strides", perAxis(node, "stride", axes, kernel)},
            {"pads", pads},
            {"ceil_mode", node.integer("ceil_mode", 0)}};
}

/// With ceil_mode, PyTorch leaves out a last window that would start beyond the input. ONNX says so
/// only from opset 22 on, and runtimes differ.
std::string withoutIdleWindows(Builder& b, const std::string& pooled)
{
    if (b.node().integer("ceil_mode", 0) == 0) {
        return pooled;
    }
    const size_t axes = spatialAxes(b);
    const std::vector<int64_t> kernel = perAxis(b.node(), "kernel_size", axes, {});
    const std::vector<int64_t> strides = perAxis(b.node(), "stride", axes, kernel);
    const std::vector<int64_t> dilations = perAxis(b.node(), "dilation", axes, {1});
    std::vector<int64_t> reach = perAxis(b.node(), "padding", axes, {0});
    std::vector<int64_t> along;
    bool mayBeIdle = false;
    for (size_t i = 0; i < axes; ++i) {
        mayBeIdle = mayBeIdle || strides[i] + reach[i] > ((kernel[i] - 1) * dilations[i]) + 1;
        reach[i] += strides[i] - 1;
        along.push_back(static_cast<int64_t>(i + 2));
    }
    if (!mayBeIdle) {
        return pooled;
    }
    const std::string lengths = b.shapeOf(b.tensor("self"), 2, b.info("self").rank());
    const std::string ends =
        b.add("Div", {b.add("Add", {lengths, b.integers(reach)}), b.integers(strides)});
    return b.add("Slice",
                 {pooled, b.integers(std::vector<int64_t>(axes)), ends, b.integers(along)});
}

Results maxPool(Builder& b)
{
    OnnxGraph::Attributes attributes = windowOf(b);
    attributes["dilations"] = perAxis(b.node(), "dilation", spatialAxes(b), {1});
    return withoutIdleWindows(b, b.add("MaxPool", {b.tensor("self")}, attributes));
}

Results averagePool(Builder& b)
{
    if (b.node().find("divisor_override") != nullptr) {
        throw NoLowering("a divisor override");
    }
    OnnxGraph::Attributes attributes = windowOf(b);
    std::string value = b.tensor("self");
    auto& pads = std::get<std::vector<int64_t>>(attributes["pads"]);
    const bool countsPadding =
        std::ranges::max(pads) > 0 && b.node().integer("count_include_pad", 1) != 0;
    if (countsPadding && b.node().integer("ceil_mode", 0) != 0) {
        // ONNX would also count the part of a window beyond the padding, so pad explicitly. Concat
        // is used because ONNX Runtime would fuse a Pad back into the pool.
        for (int64_t axis = 2; axis < b.info("self").rank(); ++axis) {
            const std::string shape =
                b.concat({b.shapeOf(value, 0, axis), b.integers({pads[axis - 2]}),
                          b.shapeOf(value, axis + 1, b.info("self").rank())});
            const std::string zeros = b.add("Expand", {b.scalar(0, b.resultInfo().dtype), shape});
            value = b.concat({zeros, value, zeros}, axis);
        }
        std::ranges::fill(pads, 0);
    } else if (countsPadding) {
        attributes["count_include_pad"] = int64_t{1};
    }
    return withoutIdleWindows(b, b.add("AveragePool", {value}, attributes));
}

/// A [from, to] matrix whose column j averages the window of adaptive pooling's output j.
Tensor averagingMatrix(int64_t from, int64_t to)
{
    Tensor matrix(DType::Float64, {from, to});
    for (int64_t column = 0; column < to; ++column) {
        const int64_t start = column * from / to;
        const int64_t end = (((column + 1) * from) + to - 1) / to;
        for (int64_t row = start; row < end; ++row) {
            matrix.values<double>()[(row * to) + column] = 1 / static_cast<double>(end - start);
        }
    }
    return matrix;
}

/// The same matrix, computed in the file for an axis of dynamic length.
std::string dynamicAveragingMatrix(Builder& b, const std::string& from, int64_t to, DType dtype)
{
    const std::string count = b.integer(to);
    const std::string one = b.integer(1);
    const std::string scaled = b.add("Mul", {b.range(count), from});
    const std::string starts = b.add("Div", {scaled, count});
    const std::string lasts =
        b.add("Div", {b.add("Sub", {b.add("Add", {scaled, from}), one}), count});
    const std::string rows = b.unsqueeze(b.range(from), {1});
    const std::string inside = b.add(
        "And", {b.add("GreaterOrEqual", {rows, starts}), b.add("LessOrEqual", {rows, lasts})});
    const std::string widths = b.add("Add", {b.add("Sub", {lasts, starts}), one});
    return b.add("Div", {b.cast(inside, DType::Bool, dtype), b.cast(widths, DType::Int64, dtype)});
}

Results adaptivePool(Builder& b, const std::string& kind)
{
    const size_t axes = spatialAxes(b);
    const std::vector<int64_t> wanted = perAxis(b.node(), "output_size", axes, {});
    std::string value = b.tensor("self");
    if (std::ranges::max(wanted) == 1) {
        return b.add("Global" + kind + "Pool", {value});
    }
    const TensorInfo& input = b.info("self");
    std::vector<int64_t> lengths;
    std::vector<int64_t> kernel;
    for (size_t i = 0; i < axes; ++i) {
        lengths.push_back(input.sizes[i + 2].fixed().value_or(0)); // 0 if dynamic
        kernel.push_back(lengths[i] % wanted[i] == 0 ? lengths[i] / wanted[i] : 0);
    }
    if (std::ranges::min(kernel) > 0) {
        return b.add(kind + "Pool", {value}, {{"kernel_shape", kernel}, {"strides", kernel}});
    }
    if (kind != "Average") {
        throw NoLowering("windows of unequal or dynamic size");
    }
    for (size_t i = 0; i < axes; ++i) {
        const auto axis = static_cast<int64_t>(i + 2);
        const std::string matrix =
            lengths[i] > 0
                ? b.constant(averagingMatrix(lengths[i], wanted[i]).as(input.dtype))
                : dynamicAveragingMatrix(b, b.lengthOf(value, axis), wanted[i], input.dtype);
        value = b.add("MatMul", {b.transpose(value, input.rank(), axis, -1), matrix});
        value = b.transpose(value, input.rank(), axis, -1);
    }
    return value;
}

} // namespace

size_t spatialAxes(Builder& b, std::string_view input)
{
    const std::string op = b.node().op();
    const auto axes = static_cast<size_t>(op.at(op.find_first_of("123")) - '0');
    if (std::cmp_not_equal(b.info(input).rank(), axes + 2)) {
        throw NoLowering("an input without a batch axis");
    }
    return axes;
}

Lowerings pooling()
{
    Lowerings all;
    for (const std::string axes : {"1d", "2d", "3d"}) {
        all["aten.max_pool" + axes] = all["aten.max_pool" + axes + "_with_indices"] = maxPool;
        all["aten.avg_pool" + axes] = averagePool;
        all["aten.adaptive_avg_pool" + axes] = [](Builder& b) {
            return adaptivePool(b, "Average");
        };
        if (axes != "1d") {
            all["aten._adaptive_avg_pool" + axes] = all["aten.adaptive_avg_pool" + axes];
        }
        all["aten.adaptive_max_pool" + axes] = [](Builder& b) { return adaptivePool(b, "Max"); };
    }
    return all;
}

} // namespace bitpress::lowering
