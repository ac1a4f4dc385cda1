#pragma once

#include "engine/core/json.h"
#include "engine/metrics/annotation.h"

namespace bitpress {

/// An object's outline in a COCO file: polygons, or runs of pixels.
class CocoShape {
public:
    /// Throws Json::exception or std::out_of_range if it is malformed.
    explicit CocoShape(const Json& segmentation);

    bool empty() const { return m_polygons.empty() && m_runs.empty(); }
    /// Sets the pixels that pycocotools would in `mask`, which is int32 [height, width].
    void paint(const Tensor& mask, int32_t value) const;

private:
    /// Each is x, y, x, y, … in fifths of a pixel.
    std::vector<std::vector<int32_t>> m_polygons;
    /// Down the columns, outside and inside by turns.
    std::vector<int64_t> m_runs;
};

} // namespace bitpress
