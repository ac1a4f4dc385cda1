#pragma once

// From a detector's outputs to boxes in the photo, for each `BoxLayout`.

#include "engine/metrics/task.h"

namespace bitpress {

/// Sets the spec's layout, outputs and class count. Returns false if the outputs do not have the
/// card's layout, or if it names none, any layout.
bool fitBoxLayout(TaskSpec& spec, const Signature& signature, const ModelCard& card);

/// One sample's detections, the best first, down to the low scores that mAP counts.
std::vector<Box> readBoxes(const TaskSpec& spec, const std::vector<Tensor>& outputs,
                           const GroundTruth& groundTruth, int64_t sample);

/// The score from which the layout's own tools show a box.
double confidentScore(BoxLayout layout);

/// Intersection over union, or over the first box's area if the second is a crowd.
double overlapOf(const Box& first, const Box& second);

} // namespace bitpress
