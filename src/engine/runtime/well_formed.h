#pragma once

#include "engine/core/error.h"
#include "engine/graph/graph.h"

namespace bitpress {

/// Checks what the graph passes assume: that each known operator has its required arguments, and
/// that the shapes of each layer's tensors are consistent. Throws std::invalid_argument.
void requireWellFormed(const Graph& graph);

Error illFormedGraph(const std::string& where, const std::string& detail);

/// Runs `pass`, turning a std::logic_error into an input error. Passes throw those when a file's
/// graph lacks something that `requireWellFormed` does not check.
template <typename Pass>
auto withGraphErrors(const std::string& where, const Pass& pass)
{
    try {
        return pass();
    } catch (const std::logic_error& error) {
        throw illFormedGraph(where, error.what());
    } catch (const std::bad_variant_access&) {
        throw illFormedGraph(where, "an argument is of the wrong kind");
    }
}

} // namespace bitpress
