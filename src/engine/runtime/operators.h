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
/// Throws an input error if `canRun` rejects any operator, even in a subgraph that never runs.
void requireKnownOperators(const Graph& graph);
/// Names the arguments of a dispatcher's operator, which are given in the order of its schema.
std::vector<NamedArgument> namedArguments(const std::string& target,
                                          std::vector<Argument> arguments);
/// Does not look into subgraphs. An unknown operator has no effects.
Effects effectsOf(const Node& node);
/// The out-of-place variant of the in-place operator `target`; empty if there is none.
std::string functionalTwin(const std::string& target);

/// Whether the node is a dropout that does nothing: in eval mode, or with p = 0.
bool isIdleDropout(const Node& node);
bool drawsRandomNumbers(const Graph& graph);

/// Removes nodes whose results nobody uses, unless they check or change something.
void removeDeadNodes(Graph& graph);

} // namespace bitpress
