// torchvision's operators for detection.

#include "engine/backends/onnx/builder.h"

namespace bitpress::lowering {
namespace {

Results suppressNonMaxima(Builder& b)
{
    // ONNX takes [batch, boxes, 4] and [batch, classes, boxes], and gives rows of all three
    // indices.
    const std::string chosen =
        b.add("NonMaxSuppression", {b.unsqueeze(b.operand("dets", DType::Float32), {0}),
                                    b.unsqueeze(b.operand("scores", DType::Float32), {0, 1}),
                                    b.shapeOf(b.tensor("scores"), 0, 1),
                                    b.unsqueeze(b.operand("iou_threshold", DType::Float32), {0})});
    return b.add("Gather", {chosen, b.integer(2)}, {{"axis", int64_t{1}}});
}

float spatialScale(const Builder& b)
{
    return static_cast<float>(b.node().number("spatial_scale", 1));
}

Results regionAlignment(Builder& b)
{
    b.requireOpset(16);
    const Node& node = b.node();
    const std::string regions = b.tensor("rois");
    const std::string images = b.add("Gather", {regions, b.integer(0)}, {{"axis", int64_t{1}}});
    return b.add("RoiAlign",
                 {b.tensor("input"), b.slice(regions, 1, b.integers({1}), b.integers({toTheEnd})),
                  b.cast(images, b.info("rois").dtype, DType::Int64)},
                 {{"coordinate_transformation_mode",
                   node.integer("aligned", 0) != 0 ? "half_pixel" : "output_half_pixel"},
                  {"output_height", node.integer("pooled_height", 1)},
                  {"output_width", node.integer("pooled_width", 1)},
                  {"sampling_ratio", std::max<int64_t>(node.integer("sampling_ratio", 0), 0)},
                  {"spatial_scale", spatialScale(b)}});
}

Results regionMaxima(Builder& b)
{
    b.refuseFloat64();
    const Shape bins{b.node().integer("pooled_height", 1), b.node().integer("pooled_width", 1)};
    return b.add("MaxRoiPool", {b.tensor("input"), b.tensor("rois")},
                 {{"pooled_shape", bins}, {"spatial_scale", spatialScale(b)}});
}

} // namespace

Lowerings detection()
{
    return {
        {"torchvision.nms", suppressNonMaxima},
        {"torchvision.roi_align", regionAlignment},
        {"torchvision.roi_pool", regionMaxima},
    };
}

} // namespace bitpress::lowering
