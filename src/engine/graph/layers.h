#pragma once

#include "engine/graph/model.h"

#include <string>
#include <vector>

namespace bitpress {

enum class LayerKind { Convolution, TransposedConvolution, Linear, Embedding, BatchNorm, Other };

/// One call of an operator that uses stored weights. A module called twice gives two layers.
struct Layer {
    std::string node; ///< the node's id
    std::string op;
    LayerKind kind = LayerKind::Other;
    std::string modulePath;

    /// Graph value names. `weight` and `bias` are empty unless they are stored weights.
    std::string input;
    std::string output;
    std::string weight;
    std::string bias;
    /// The higher-order operator that the call sits in, if any. Its values are then not in the
    /// main graph's scope, so `input` and `output` are empty.
    std::string enclosingOp;
};

/// Classifies a node by its operator, whether or not its weight is stored.
LayerKind layerKindOf(const Node& node);

/// Finds layers by operator and weight, never by class name, in the order they run.
std::vector<Layer> findLayers(const Model& model);

} // namespace bitpress
