#pragma once

#include "engine/metrics/task.h"

namespace bitpress {

/// Each pixel's class, as in `Annotation::mask`, from one sample's scores or class map. Scores are
/// enlarged bilinearly to the frame's photo, whose pixels outside the input are ignored.
Tensor readMask(const TaskSpec& spec, const Tensor& output, int64_t sample,
                const PhotoFrame& frame);

} // namespace bitpress
