// Reading a map at computed points, or in sliding windows.

#include "engine/backends/onnx/builder.h"
#include "engine/runtime/aliasing.h"

#include <array>

namespace bitpress::lowering {
namespace {

/// ONNX clamps the point to the map, and PyTorch each of its 16 neighbours. Beyond a margin of
/// repeated edge pixels, both give the edge's value.
std::string bicubicWithBorder(Builder& b)
{
    constexpr int64_t margin = 4;
    const DType dtype = b.resultInfo().dtype;
    const bool alignsCorners = b.node().integer("align_corners", 0) != 0;
    const std::string sides =
        b.add("Gather", {b.add("Shape", {b.tensor("input")}), b.integers({3, 2})});
    const std::string span =
        b.add("Sub", {b.cast(sides, DType::Int64, dtype), b.scalar(alignsCorners ? 1 : 0, dtype)});
    const std::string shrinking =
        b.add("Div", {span, b.add("Add", {span, b.scalar(2 * margin, dtype)})});
    const std::string padded =
        b.add("Pad", {b.tensor("input"), b.integers({0, 0, margin, margin, 0, 0, margin, margin})},
              {{"mode", "edge"}});
    return b.add("GridSample", {padded, b.add("Mul", {b.tensor("grid"), shrinking})},
                 {{"mode", "bicubic"},
                  {"padding_mode", "border"},
                  {"align_corners", int64_t{alignsCorners}}});
}

Results gridSample(Builder& b)
{
    b.requireOpset(b.info("input").rank() == 4 ? 16 : 20);
    b.refuseFloat64();
    constexpr std::array modes{"bilinear", "nearest", "bicubic"};
    constexpr std::array paddings{"zeros", "border", "reflection"};
    const std::string mode = modes.at(b.node().integer("interpolation_mode", 0));
    const std::string padding = paddings.at(b.node().integer("padding_mode", 0));
    if (mode == "bicubic" && padding == "border") {
        return bicubicWithBorder(b);
    }
    return b.add("GridSample", {b.tensor("input"), b.tensor("grid")},
                 {{"mode", mode},
                  {"padding_mode", padding},
                  {"align_corners", b.node().integer("align_corners", 0)}});
}

/// The centres of `count` pixels, as coordinates from −1 to 1.
std::string pixelCentres(Builder& b, const std::string& count)
{
    const DType dtype = b.resultInfo().dtype;
    const std::string one = b.scalar(1, dtype);
    const std::string steps = b.cast(b.range(count), DType::Int64, dtype);
    const std::string length = b.cast(count, DType::Int64, dtype);
    const std::string gaps = b.add("Sub", {length, one});
    const bool alignsCorners = b.node().integer("align_corners", 0) != 0;
    return b.add("Div", {b.add("Sub", {b.add("Add", {steps, steps}), gaps}),
                         alignsCorners ? b.add("Max", {gaps, one}) : length});
}

/// `theta` is [batch, axes, axes + 1], and its first column belongs to the last spatial axis.
Results affineGrid(Builder& b)
{
    const int64_t axes = b.resultInfo().rank() - 2;
    const std::vector<int64_t> spatial = consecutive(1, axes);
    const auto column = [&](int64_t index) {
        const std::string position = b.integer(index);
        return b.unsqueeze(b.add("Gather", {b.tensor("theta"), position}, {{"axis", int64_t{2}}}),
                           spatial);
    };
    const std::vector<Argument>& size = std::get<ArgumentList>(b.node().find("size")->value).items;
    std::string grid = column(axes);
    for (int64_t i = 0; i < axes; ++i) {
        Shape along(i + 2, 1);
        along[0] = -1;
        const std::string centres = pixelCentres(b, b.operand(size.at(axes + 1 - i), DType::Int64));
        const std::string placed = b.add("Reshape", {centres, b.integers(along)});
        grid = b.add("Add", {grid, b.add("Mul", {placed, column(i)})});
    }
    return grid;
}

/// Replaces an axis by two: the windows, and the positions within each.
std::string windowsAlong(Builder& b, const std::string& value, int64_t axis, int64_t size,
                         int64_t step, int64_t dilation)
{
    std::vector<int64_t> within(size);
    for (int64_t i = 0; i < size; ++i) {
        within[i] = i * dilation;
    }
    const std::string end =
        b.add("Sub", {b.lengthOf(value, axis), b.integer((size - 1) * dilation)});
    const std::string starts =
        b.unsqueeze(b.add("Range", {b.integer(0), end, b.integer(step)}), {1});
    return b.add("Gather", {value, b.add("Add", {starts, b.integers(within)})}, {{"axis", axis}});
}

Results unfoldAxis(Builder& b)
{
    const int64_t rank = b.info("self").rank();
    if (rank == 0) {
        throw NoLowering("an input without axes");
    }
    const int64_t axis = b.axis("dimension", 0);
    const std::string windows = windowsAlong(b, b.tensor("self"), axis, b.node().integer("size", 1),
                                             b.node().integer("step", 1), 1);
    return b.moveAxes(windows, rank + 1, {axis + 1}, {rank});
}

/// [batch, channels, height, width] to [batch, channels × kernel, windows]; the batch is optional.
Results imageToColumns(Builder& b)
{
    const Node& node = b.node();
    const int64_t rank = b.info("self").rank();
    const std::vector<int64_t> kernel = perAxis(node, "kernel_size", 2, {});
    const std::vector<int64_t> strides = perAxis(node, "stride", 2, {1});
    const std::vector<int64_t> dilations = perAxis(node, "dilation", 2, {1});
    const std::vector<int64_t> padding = perAxis(node, "padding", 2, {0});
    std::vector<int64_t> pads(2 * rank);
    for (int64_t i = 0; i < 2; ++i) {
        pads[rank - 2 + i] = pads[(2 * rank) - 2 + i] = padding[i];
    }
    const std::string self = b.tensor("self");
    std::string value = b.add("Pad", {self, b.integers(pads)});
    for (const int64_t i : {1, 0}) {
        value = windowsAlong(b, value, rank - 2 + i, kernel[i], strides[i], dilations[i]);
    }
    value = b.moveAxes(value, rank + 2, {rank - 2, rank}, {rank, rank + 1});
    const std::string rows =
        b.add("Mul", {b.shapeOf(self, rank - 3, rank - 2), b.integers({kernel[0] * kernel[1]})});
    return b.add("Reshape",
                 {value, b.concat({b.shapeOf(self, 0, rank - 3), rows, b.integers({-1})})});
}

/// The inverse of `imageToColumns`, which adds overlapping windows up.
Results columnsToImage(Builder& b)
{
    b.requireOpset(18);
    b.refuseFloat64();
    const Node& node = b.node();
    const Shape padding = perAxis(node, "padding", 2, {0});
    return b.add(
        "Col2Im",
        {b.tensor("self"), b.sizes("output_size"), b.integers(perAxis(node, "kernel_size", 2, {}))},
        {{"dilations", perAxis(node, "dilation", 2, {1})},
         {"pads", Shape{padding[0], padding[1], padding[0], padding[1]}},
         {"strides", perAxis(node, "stride", 2, {1})}});
}

/// Reads the flattened input at the given strides, which is right if that input is dense.
Results strided(Builder& b)
{
    const TensorInfo& input = b.info("self");
    if (!wasContiguous(input) || input.offset.fixed() != 0) {
        throw NoLowering("an input that is itself a view");
    }
    std::string places = b.node().find("storage_offset") != nullptr
                             ? b.operand("storage_offset", DType::Int64)
                             : b.integer(0);
    const auto& sizes = std::get<ArgumentList>(b.node().find("size")->value).items;
    const auto& strides = std::get<ArgumentList>(b.node().find("stride")->value).items;
    for (size_t axis = 0; axis < sizes.size(); ++axis) {
        const std::string steps = b.add("Mul", {b.range(b.operand(sizes[axis], DType::Int64)),
                                                b.operand(strides.at(axis), DType::Int64)});
        places = b.add("Add", {b.unsqueeze(places, {-1}), steps});
    }
    return b.add("Gather", {b.flatten(b.tensor("self")), places});
}

} // namespace

Lowerings sampling()
{
    return {
        {"aten.grid_sampler", gridSample},    {"aten.grid_sampler_2d", gridSample},
        {"aten.grid_sampler_3d", gridSample}, {"aten.affine_grid_generator", affineGrid},
        {"aten.unfold", unfoldAxis},          {"aten.im2col", imageToColumns},
        {"aten.col2im", columnsToImage},      {"aten.as_strided", strided},
    };
}

} // namespace bitpress::lowering
