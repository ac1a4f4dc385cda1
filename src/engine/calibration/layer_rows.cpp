#include "engine/calibration/layer_rows.h"

#include "engine/graph/layer_settings.h"
#include "engine/runtime/aten.h"

#include <ATen/ops/constant_pad_nd.h>

namespace bitpress {

LayerRows::LayerRows(const Node& layer, const Shape& weightShape, const Tensor& input)
    : m_width(countOf(weightShape) / weightShape[0])
{
    const int64_t axes = std::ssize(weightShape) - 2;
    at::Tensor patches = toAten(input);
    if (axes == 0) {
        patches = patches.reshape({-1, m_width});
    } else if (patches.dim() == axes + 1) {
        patches = patches.unsqueeze(0);
    }
    std::vector<KernelAxis> kernel;
    Shape padding;
    for (int64_t axis = 0; axis < axes; ++axis) {
        kernel.push_back(KernelAxis::of(layer, axis, weightShape[2 + axis]));
        padding.insert(padding.begin(), {kernel.back().before, kernel.back().after});
    }
    if (axes > 0) {
        patches = at::constant_pad_nd(patches, padding);
    }
    for (int64_t axis = 0; axis < axes; ++axis) {
        const int64_t dilation = kernel[axis].dilation;
        const int64_t reach = (dilation * (weightShape[2 + axis] - 1)) + 1;
        patches =
            patches.unfold(2 + axis, reach, kernel[axis].stride).slice(-1, 0, reach, dilation);
    }
    m_patches = fromAten(patches.movedim(1, 1 + axes));
    m_positionAxes = 1 + axes;
}

int64_t LayerRows::count() const
{
    return countOf({m_patches.shape().begin(), m_patches.shape().begin() + m_positionAxes});
}

Tensor LayerRows::take(const std::vector<int64_t>& rows) const
{
    const at::Tensor flat = toAten(Tensor::of(rows));
    c10::List<std::optional<at::Tensor>> indices;
    int64_t inner = count();
    for (int64_t axis = 0; axis < m_positionAxes; ++axis) {
        inner /= m_patches.shape()[axis];
        indices.push_back(flat.floor_divide(inner).remainder(m_patches.shape()[axis]));
    }
    return fromAten(
        toAten(m_patches).index(indices).reshape({std::ssize(rows), -1, m_width}).transpose(0, 1));
}

} // namespace bitpress
