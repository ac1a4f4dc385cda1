#pragma once

// Nodes that stay ONNX; see graph/kept_nodes.h.

#include "engine/importers/onnx/inference.h"

namespace bitpress::importing {

struct KeptNode {
    /// Orders the nodes of a part.
    int64_t place = 0;
    onnx::NodeProto node;
    Scope reads;
};

/// A node as a model of its own. The nodes behind its inputs that are not plain come with it.
struct Part {
    onnx::ModelProto model;
    /// One for each of the model's inputs.
    Refs inputs;

    /// `header` has the opsets. Constants go inside unless they are weights, or if `holdsWeights`.
    static Part of(const KeptNode& kept, const onnx::ModelProto& header, bool holdsWeights);
    /// Makes the node's outputs that are `wanted` the model's.
    void give(const onnx::NodeProto& node, const std::vector<bool>& wanted);
};

} // namespace bitpress::importing
