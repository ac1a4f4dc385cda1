#pragma once

#include "engine/metrics/task.h"

namespace bitpress {

/// mAP over the overlaps from 0.5 to 0.95, and at 0.5.
std::vector<const Metric*> precisionMetrics();

/// Computes COCO's mean average precision for boxes of all sizes. A test holds it to pycocotools.
std::unique_ptr<ScoreMeter> newPrecisionMeter(const TaskSpec& spec);

} // namespace bitpress
