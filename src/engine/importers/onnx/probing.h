#pragma once

#include "engine/core/job.h"
#include "engine/importers/onnx/parts.h"

namespace bitpress::importing {

/// Runs a node on made-up inputs to find the ranks that no inference gives, as for a loop's state
/// or scikit-learn's operators. Without a rank, every layer after the node would have to be kept
/// too.
void probeRanks(const KeptNode& kept, const onnx::ModelProto& header, const Refs& results,
                GraphBuilder& builder, const Job& job);

} // namespace bitpress::importing
