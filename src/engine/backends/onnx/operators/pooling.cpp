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
    const std::string self = b.tensor("self");
    if (b.flow().usesOnlyFirstResult(b.node())) {
        return withoutIdleWindows(b, b.add("MaxPool", {self}, attributes));
    }
    // ONNX counts positions through the whole batch, and PyTorch within each channel.
    const std::vector<std::string> pooled = b.addWithOutputs(2, "MaxPool", {self}, attributes);
    const std::string area = b.add("ReduceProd", {b.shapeOf(self, 2, b.info("self").rank())});
    return std::vector{withoutIdleWindows(b, pooled[0]),
                       withoutIdleWindows(b, b.add("Mod", {pooled[1], area}))};
}

/// Takes a window's "pads". It uses Concat, since ONNX Runtime would fuse a Pad into the pool.
std::string paddedWithZeros(Builder& b, const Shape& pads)
{
    const int64_t rank = b.info("self").rank();
    std::string value = b.tensor("self");
    for (int64_t axis = 2; axis < rank; ++axis) {
        const auto zeros = [&](int64_t length) {
            const std::string shape = b.concat({b.shapeOf(value, 0, axis), b.integers({length}),
                                                b.shapeOf(value, axis + 1, rank)});
            return b.add("Expand", {b.scalar(0, b.resultInfo().dtype), shape});
        };
        value = b.concat({zeros(pads[axis - 2]), value, zeros(pads[rank + axis - 4])}, axis);
    }
    return value;
}

/// Pads the end further, so that the windows that ceil_mode adds are whole too.
std::string windowSums(Builder& b, OnnxGraph::Attributes window)
{
    const Shape kernel = std::get<Shape>(window["kernel_shape"]);
    Shape pads = std::get<Shape>(window.extract("pads").mapped());
    if (std::get<int64_t>(window.extract("ceil_mode").mapped()) != 0) {
        for (size_t i = 0; i < kernel.size(); ++i) {
            pads[kernel.size() + i] += std::get<Shape>(window["strides"])[i] - 1;
        }
    }
    const std::string means = b.add("AveragePool", {paddedWithZeros(b, pads)}, window);
    return b.add("Mul", {withoutIdleWindows(b, means),
                         b.scalar(static_cast<double>(countOf(kernel)), b.resultInfo().dtype)});
}

Results averagePool(Builder& b)
{
    OnnxGraph::Attributes attributes = windowOf(b);
    if (b.node().find("divisor_override") != nullptr) {
        return b.add("Div", {windowSums(b, attributes), asResult(b, "divisor_override")});
    }
    std::string value = b.tensor("self");
    auto& pads = std::get<std::vector<int64_t>>(attributes["pads"]);
    const bool countsPadding =
        std::ranges::max(pads) > 0 && b.node().integer("count_include_pad", 1) != 0;
    if (countsPadding && b.node().integer("ceil_mode", 0) != 0) {
        // ONNX would also count the part of a window beyond the padding, so pad explicitly.
        value = paddedWithZeros(b, pads);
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

/// The first and the last position of each of adaptive pooling's windows.
std::pair<std::string, std::string> adaptiveWindows(Builder& b, const std::string& from, int64_t to)
{
    const std::string count = b.integer(to);
    const std::string one = b.integer(1);
    const std::string scaled = b.add("Mul", {b.range(count), from});
    const std::string starts = b.add("Div", {scaled, count});
    const std::string lasts =
        b.add("Div", {b.add("Sub", {b.add("Add", {scaled, from}), one}), count});
    return {starts, lasts};
}

/// The same matrix as `averagingMatrix`, computed in the file for an axis of dynamic length.
std::string dynamicAveragingMatrix(Builder& b, const std::string& from, int64_t to, DType dtype)
{
    const auto [starts, lasts] = adaptiveWindows(b, from, to);
    const std::string one = b.integer(1);
    const std::string rows = b.unsqueeze(b.range(from), {1});
    const std::string inside = b.add(
        "And", {b.add("GreaterOrEqual", {rows, starts}), b.add("LessOrEqual", {rows, lasts})});
    const std::string widths = b.add("Add", {b.add("Sub", {lasts, starts}), one});
    return b.add("Div", {b.cast(inside, DType::Bool, dtype), b.cast(widths, DType::Int64, dtype)});
}

/// Gathers each window at the length of the longest, repeating a shorter one's last value.
std::string adaptiveMaxima(Builder& b, const std::string& value, int64_t axis, int64_t to)
{
    const auto [starts, lasts] = adaptiveWindows(b, b.lengthOf(value, axis), to);
    const std::string longest =
        b.add("ReduceMax", {b.add("Sub", {lasts, starts})}, {{"keepdims", int64_t{0}}});
    const std::string steps = b.unsqueeze(b.range(b.add("Add", {longest, b.integer(1)})), {1});
    const std::string places = b.add("Min", {b.add("Add", {starts, steps}), lasts});
    return b.add("ReduceMax", {b.add("Gather", {value, places}, {{"axis", axis}})},
                 {{"axes", Shape{axis}}, {"keepdims", int64_t{0}}});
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
    for (size_t i = 0; i < axes; ++i) {
        const auto axis = static_cast<int64_t>(i + 2);
        if (kind == "Max") {
            value = adaptiveMaxima(b, value, axis, wanted[i]);
            continue;
        }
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

size_t spatialAxes(const Builder& b)
{
    const std::string op = b.node().op();
    return op.at(op.find_first_of("123")) - '0';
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
