#pragma once

#include "engine/core/error.h"
#include "engine/graph/graph.h"

namespace bitpress {

/// Checks what the passes over a graph take for granted: that each known operator has the arguments
/// that it cannot do without, and that the shapes of a layer's tensors fit each other. Throws
/// std::invalid_argument.
void requireWellFormed(const Graph& graph);

Error illFormedGraph(const std::string& where, const std::string& detail);

/// The passes look up the rest of what their operators must have, and throw where a file lacks it.
/// This makes that an input error.
template <typename Pass>
auto blamingTheGraph(const std::string& where, const Pass& pass)
{
    try {
        return pass();
    } catch (const std::logic_error& error) {
        throw illFormedGraph(where, error.what());
    }
}

} // namespace bitpress
