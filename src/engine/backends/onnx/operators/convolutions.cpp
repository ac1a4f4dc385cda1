// Convolutions, plain and transposed, over one to three axes.

#include "engine/backends/onnx/builder.h"
#include "engine/graph/layers.h"

#include <algorithm>

namespace bitpress::lowering {
namespace {

/// ONNX's "pads": the padding before each axis, then the padding after each.
std::vector<int64_t> padsOf(const Node& node, const std::vector<int64_t>& kernel,
                            const std::vector<int64_t>& dilations)
{
    const size_t axes = kernel.size();
    const std::string word = node.text("padding", "");
    const std::vector<int64_t> even =
        word.empty() ? perAxis(node, "padding", axes, {0}) : std::vector<int64_t>(axes);
    std::vector<int64_t> pads(2 * axes);
    for (size_t i = 0; i < axes; ++i) {
        const bool same = word == "same";
        const int64_t total = same ? dilations[i] * (kernel[i] - 1) : 2 * even[i];
        pads[i] = total / 2;
        pads[axes + i] = total - pads[i];
    }
    return pads;
}

Results convolution(Builder& b)
{
    const Node& node = b.node();
    const TensorInfo& weight = b.info("weight");
    std::vector<int64_t> kernel;
    for (int64_t axis = 2; axis < weight.rank(); ++axis) {
        if (!weight.sizes[axis].fixed()) {
            throw NoLowering("a kernel of dynamic size");
        }
        kernel.push_back(*weight.sizes[axis].fixed());
    }
    const std::vector<int64_t> dilations = perAxis(node, "dilation", kernel.size(), {1});
    OnnxGraph::Attributes attributes{{"kernel_shape", kernel},
                                     {"strides", perAxis(node, "stride", kernel.size(), {1})},
                                     {"dilations", dilations},
                                     {"pads", padsOf(node, kernel, dilations)},
                                     {"group", node.integer("groups", 1)}};
    const bool transposed = layerKindOf(node) == LayerKind::TransposedConvolution;
    if (transposed) {
        const std::vector<int64_t> further = perAxis(node, "output_padding", kernel.size(), {0});
        if (!std::ranges::equal(further, std::get<std::vector<int64_t>>(attributes["strides"]),
                                std::less())) {
            throw NoLowering("an output padding of a stride or more");
        }
        attributes["output_padding"] = further;
    }
    const std::string result =
        b.add(transposed ? "ConvTranspose" : "Conv",
              {b.tensor("input"), b.tensor("weight"), layerBias(b)}, attributes);
    b.markLayerOperation();
    return result;
}

} // namespace

Lowerings convolutions()
{
    return {
        {"aten.conv1d", convolution},           {"aten.conv2d", convolution},
        {"aten.conv3d", convolution},           {"aten.convolution", convolution},
        {"aten.conv_transpose1d", convolution}, {"aten.conv_transpose2d", convolution},
        {"aten.conv_transpose3d", convolution},
    };
}

} // namespace bitpress::lowering
