#pragma once

#include "engine/graph/model.h"

#include <string>
#include <vector>

namespace bitpress {

enum class LayerKind {
    Convolution,
    TransposedConvolution,
    Linear,
    Embedding,
    /// One matrix that some other operator takes, such as an LSTM, an einsum or a branch.
    Operand,
    BatchNorm,
    Other,
};

/// (weight) gives the weight. It makes a layer of each such matrix; exports remove it.
constexpr const char* weightOperand = "operand.weight.default";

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
    /// For an operand, the id of the node that takes it. `op` is then that node's operator.
    std::string user;
    /// Whether the operand is the matrix that multiplies a recurrent layer's hidden state.
    bool isRecurrence = false;
};

/// Classifies a node by its operator, whether or not its weight is stored.
LayerKind layerKindOf(const Node& node);

/// Finds layers by operator and weight, never by class name, in the order they run.
std::vector<Layer> findLayers(const Model& model);

/// The multiplications in one call at the sizes that the model was exported with; 0 for a look-up.
double multiplicationsOf(const Layer& layer, const Graph& graph);

inline bool isMultiplying(LayerKind kind)
{
    return kind == LayerKind::Convolution || kind == LayerKind::Linear;
}

} // namespace bitpress
