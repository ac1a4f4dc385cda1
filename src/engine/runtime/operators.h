#pragma once

#include "engine/graph/graph.h"

#include <string>
#include <vector>

namespace bitpress {

/// What a node does besides computing its results, from its operator's schema.
struct Effects {
    /// The values that it changes in place.
    std::vector<std::string> written;
    /// The values that its results may be views of.
    std::vector<std::string> viewed;
    bool random = false;
};

/// Whether the interpreter has this operator, and allows it.
bool canRun(const std::string& target);
/// Throws an input error for any other, also in a subgraph that would never run.
void requireKnownOperators(const Graph& graph);
/// Does not look into subgraphs. An unknown operator has no effects.
Effects effectsOf(const Node& node);
/// The operator that returns a new tensor where `target` works in place; empty if there is none.
std::string functionalTwin(const std::string& target);

/// Dropout that is switched off.
bool isIdleDropout(const Node& node);
bool drawsRandomNumbers(const Graph& graph);

} // namespace bitpress
