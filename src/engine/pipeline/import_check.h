#pragma once

#include "engine/data/samples.h"
#include "engine/pipeline/source_model.h"

namespace bitpress {

/// Throws unless the graph imported from an ONNX source computes what that file does. Verification
/// alone would miss a fault that the written file shares with its simulation.
void requireFaithfulImport(const SourceModel& sourceModel, const Samples& samples, const Job& job);

} // namespace bitpress
