#pragma once

#include "engine/core/error.h"
#include "engine/graph/model.h"
#include "engine/python/bridge.h"

namespace bitpress::lowering {

/// Asks PyTorch, through the bridge, to write an operator in terms of Core ATen. Its rules for that
/// exist only in Python. Answers are remembered for as long as the program runs.
class Decompositions {
public:
    /// A model with an input for each value that the node reads, in order; a symbolic integer is
    /// passed as the length of a vector. Null if PyTorch has no decomposition, or cannot be asked.
    std::shared_ptr<const Model> of(const Node& node, const Graph& graph, const Job& job);
    const std::optional<Error>& pythonFailure() const { return m_failure; }

private:
    std::shared_ptr<const Model> ask(Json call, const Job& job);

    std::optional<Bridge> m_bridge;
    std::optional<Error> m_failure;
};

} // namespace bitpress::lowering
