// Pooling and resizing: operators that change the spatial axes' lengths.

#include "engine/export/onnx/builder.h"

#include <algorithm>

namespace bitpress::lowering {
namespace {

size_t spatialAxes(Builder& b, std::string_view input = "self")
{
    const std::string op = b.node().op();
    const auto axes = static_cast<size_t>(op.at(op.find_first_of("123")) - '0');
    if (std::cmp_not_equal(b.info(input).rank(), axes + 2)) {
        throw NoLowering("an input without a batch axis");
    }
    return axes;
}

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

Results maxPool(Builder& b)
{
    OnnxGraph::Attributes attributes = windowOf(b);
    attributes["dilations"] = perAxis(b.node(), "dilation", spatialAxes(b), {1});
    return b.add("MaxPool", {b.tensor("self")}, attributes);
}

Results averagePool(Builder& b)
{
    if (b.node().find("divisor_override") != nullptr) {
        throw NoLowering("a divisor override");
    }
    OnnxGraph::Attributes attributes = windowOf(b);
    // Without padding, the flag would only make ONNX count the overhang of ceil_mode too.
    const bool padded = std::ranges::max(b.node().integers("padding", {0})) > 0;
    attributes["count_include_pad"] = padded ? b.node().integer("count_include_pad", 1) : 0;
    return b.add("AveragePool", {b.tensor("self")}, attributes);
}

/// [from, to]: column j averages the stretch that adaptive pooling gives result j.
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
        if (!input.sizes[i + 2].fixed()) {
            throw NoLowering("an input of dynamic size");
        }
        lengths.push_back(*input.sizes[i + 2].fixed());
        kernel.push_back(lengths[i] % wanted[i] == 0 ? lengths[i] / wanted[i] : 0);
    }
    if (std::ranges::min(kernel) > 0) {
        return b.add(kind + "Pool", {value}, {{"kernel_shape", kernel}, {"strides", kernel}});
    }
    if (kind != "Average") {
        throw NoLowering("windows of unequal size");
    }
    for (size_t i = 0; i < axes; ++i) {
        const auto axis = static_cast<int64_t>(i + 2);
        const std::string matrix =
            b.constant(averagingMatrix(lengths[i], wanted[i]).as(input.dtype));
        value = b.add("MatMul", {b.transpose(value, input.rank(), axis, -1), matrix});
        value = b.transpose(value, input.rank(), axis, -1);
    }
    return value;
}

auto resize(const char* mode)
{
    return [mode](Builder& b) {
        const Node& node = b.node();
        const char* input = node.find("input") != nullptr ? "input" : "self";
        spatialAxes(b, input);
        const bool nearest = std::string_view(mode) == "nearest";
        const char* smooth = node.integer("align_corners", 0) != 0 ? "align_corners" : "half_pixel";
        const OnnxGraph::Attributes attributes{
            {"mode", mode},
            {"nearest_mode", "floor"},
            {"coordinate_transformation_mode", nearest ? "asymmetric" : smooth}};
        const std::string value = b.tensor(input);
        if (node.find("output_size") != nullptr) {
            const std::string sizes = b.concat({b.shapeOf(value, 0, 2), b.sizes("output_size")});
            return b.add("Resize", {value, "", "", sizes}, attributes);
        }
        std::vector<float> factors{1, 1};
        for (const Argument& factor :
             std::get<ArgumentList>(node.find("scale_factors")->value).items) {
            factors.push_back(static_cast<float>(factor.number().value()));
        }
        return b.add("Resize", {value, "", b.constant(Tensor::of(factors))}, attributes);
    };
}

} // namespace

Lowerings pooling()
{
    Lowerings all{{"aten.upsample_linear1d", resize("linear")},
                  {"aten.upsample_bilinear2d", resize("linear")},
                  {"aten.upsample_bicubic2d", resize("cubic")}};
    for (const std::string axes : {"1d", "2d", "3d"}) {
        all["aten.max_pool" + axes] = all["aten.max_pool" + axes + "_with_indices"] = maxPool;
        all["aten.avg_pool" + axes] = averagePool;
        all["aten.adaptive_avg_pool" + axes] = all["aten._adaptive_avg_pool" + axes] =
            [](Builder& b) { return adaptivePool(b, "Average"); };
        all["aten.adaptive_max_pool" + axes] = [](Builder& b) { return adaptivePool(b, "Max"); };
        all["aten.upsample_nearest" + axes] = resize("nearest");
    }
    return all;
}

} // namespace bitpress::lowering
