#pragma once

#include "engine/passes/folding.h"
#include "engine/recipe/recipe.h"

#include <functional>
#include <map>
#include <set>
#include <string>

namespace bitpress {

/// Where activations become int8, chosen so that a runtime can fuse each group of
/// dequantize, operator, activation and quantize into one integer kernel.
struct Placement {
    /// For a node's id, the values that it reads as int8.
    std::map<std::string, std::set<std::string>> integerReads;
    /// Values that exist only as int8: all their readers dequantize them.
    std::set<std::string> integerResults;
    /// Maps the result of a reshape or max pool to its input, whose scale it keeps.
    std::map<std::string, std::string> sharedRanges;
    /// For a node's id, its output value after any folded norm and fused activation.
    std::map<std::string, std::string> finalResults;

    /// The value whose statistics decide the scale of `value`.
    const std::string& rangeSource(const std::string& value) const;
    std::set<std::string> rangeSources() const;
};

/// Whether the node averages each map of a [batch, channels, height, width] value.
bool isSpatialMean(const Node& node, const Graph& graph);

struct PlacementRequest {
    const Model& model;
    const Folds& folds;
    /// The ids of the convolutions and linear layers to quantize.
    const std::set<std::string>& layers;
    /// The quantizer of the target that holds a node; nothing if no target does.
    std::function<std::optional<Quantizer>(const Node&)> quantizerOf;
    /// Ignores the quantizer's limits, to find every value that some plan may quantize.
    bool roundsAllItCan = false;
};

Placement placeQuantization(const PlacementRequest& request);

/// Every value whose range some choice of targets and backends could need. Observing them all
/// lets one calibration serve any later choice.
std::set<std::string> valuesToObserve(const Model& model, const Folds& folds,
                                      const std::set<std::string>& quantizableLayers);

} // namespace bitpress
