// Maxima and averages over windows.

#include "engine/backends/onnx/builder.h"

#include <algorithm>
#include <functional>
#include <limits>

namespace bitpress::lowering {
namespace {

/// "pads" for the starts of the axes and then their ends, as the node gives them.
Shape evenPads(const Builder& b)
{
    const Shape padding = perAxis(b.node(), "padding", spatialAxes(b), {0});
    Shape pads = padding;
    pads.insert(pads.end(), padding.begin(), padding.end());
    return pads;
}

struct Window {
    Shape kernel;
    Shape strides;
    Shape pads;             ///< with which PyTorch's windows are just those that fit whole
    bool mayBeIdle = false; ///< ceil_mode may add a window that starts beyond the input

    /// PyTorch leaves idle windows out. ONNX says so only from opset 22 on: before it, ONNX Runtime
    /// plans its buffers with them and computes without. So ceil_mode stays only where none is.
    OnnxGraph::Attributes attributes(const Builder& b) const
    {
        return {{"kernel_shape", kernel},
                {"strides", strides},
                {"pads", mayBeIdle ? pads : evenPads(b)},
                {"ceil_mode", mayBeIdle ? 0 : b.node().integer("ceil_mode", 0)}};
    }
};

Window windowOf(const Builder& b)
{
    const size_t axes = spatialAxes(b);
    const Shape kernel = perAxis(b.node(), "kernel_size", axes, {});
    const Shape dilations = perAxis(b.node(), "dilation", axes, {1});
    Window window{kernel, perAxis(b.node(), "stride", axes, kernel), evenPads(b)};
    if (b.node().integer("ceil_mode", 0) != 0) {
        for (size_t i = 0; i < axes; ++i) {
            const int64_t roundedUp = window.pads[i] + window.strides[i] - 1;
            const int64_t reach = (kernel[i] - 1) * dilations[i];
            window.pads[axes + i] = std::min(roundedUp, reach);
            window.mayBeIdle = window.mayBeIdle || roundedUp > reach;
        }
    }
    return window;
}

/// Takes a window's "pads". It uses Concat, since ONNX Runtime would fuse a Pad into the pool.
std::string padded(Builder& b, const Shape& pads, double with)
{
    const int64_t rank = b.info("self").rank();
    std::string value = b.tensor("self");
    for (int64_t axis = 2; axis < rank; ++axis) {
        const auto border = [&](int64_t length) {
            const std::string shape = b.concat({b.shapeOf(value, 0, axis), b.integers({length}),
                                                b.shapeOf(value, axis + 1, rank)});
            return b.add("Expand", {b.scalar(with, b.info("self").dtype), shape});
        };
        value = b.concat({border(pads[axis - 2]), value, border(pads[rank + axis - 4])}, axis);
    }
    return value;
}

/// ONNX counts positions through all of `searched`, and PyTorch within a channel of the input.
std::string withinChannels(Builder& b, std::string positions, const std::string& searched)
{
    std::string within = b.integer(0);
    std::string step = b.integer(1);
    for (int64_t axis = b.info("self").rank() - 1; axis >= 2; --axis) {
        const std::string length = b.lengthOf(searched, axis);
        within = b.add("Add", {within, b.add("Mul", {b.add("Mod", {positions, length}), step})});
        positions = b.add("Div", {positions, length});
        step = b.add("Mul", {step, b.lengthOf(b.tensor("self"), axis)});
    }
    return within;
}

Results maxPool(Builder& b)
{
    const Window window = windowOf(b);
    const size_t axes = window.kernel.size();
    OnnxGraph::Attributes attributes = window.attributes(b);
    attributes["dilations"] = perAxis(b.node(), "dilation", axes, {1});
    // ONNX Runtime takes no pad as long as the kernel, which a dilated window may need at its end.
    auto& pads = std::get<Shape>(attributes["pads"]);
    Shape beyond(2 * axes);
    for (size_t i = 0; i < axes; ++i) {
        if (pads[axes + i] >= window.kernel[i]) {
            std::swap(pads[axes + i], beyond[axes + i]);
        }
    }
    const std::string value = std::ranges::max(beyond) > 0
                                  ? padded(b, beyond, -std::numeric_limits<double>::infinity())
                                  : b.tensor("self");
    if (b.flow().usesOnlyFirstResult(b.node())) {
        return b.add("MaxPool", {value}, attributes);
    }
    const std::vector<std::string> pooled = b.addWithOutputs(2, "MaxPool", {value}, attributes);
    return std::vector{pooled[0], withinChannels(b, pooled[1], value)};
}

std::string windowSums(Builder& b, const Window& window)
{
    const std::string means = b.add("AveragePool", {padded(b, window.pads, 0)},
                                    {{"kernel_shape", window.kernel}, {"strides", window.strides}});
    const auto count = static_cast<double>(countOf(window.kernel));
    return b.add("Mul", {means, b.scalar(count, b.resultInfo().dtype)});
}

Results averagePool(Builder& b)
{
    const Window window = windowOf(b);
    if (b.node().find("divisor_override") != nullptr) {
        return b.add("Div", {windowSums(b, window), asResult(b, "divisor_override")});
    }
    OnnxGraph::Attributes attributes = window.attributes(b);
    std::string value = b.tensor("self");
    const Shape counted = evenPads(b);
    const bool countsPadding =
        std::ranges::max(counted) > 0 && b.node().integer("count_include_pad", 1) != 0;
    if (countsPadding && b.node().integer("ceil_mode", 0) != 0) {
        // ONNX would also count the part of a window beyond the padding, so pad explicitly.
        value = padded(b, counted, 0);
        auto& pads = std::get<Shape>(attributes["pads"]);
        std::ranges::transform(pads, counted, pads.begin(), std::minus{});
    } else if (countsPadding) {
        attributes["count_include_pad"] = int64_t{1};
    }
    return b.add("AveragePool", {value}, attributes);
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
