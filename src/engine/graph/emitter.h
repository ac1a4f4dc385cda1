#pragma once

#include "engine/graph/graph.h"

namespace bitpress {

Argument integerList(const std::vector<int64_t>& values);

/// Strides are only a note in a file, so they are worked out as if symbolic sizes were 1.
TensorInfo describeTensor(DType dtype, std::vector<Symbolic> sizes);

/// Appends nodes to a graph on behalf of one module.
class Emitter {
public:
    Emitter(Graph& graph, std::vector<ModuleCall> moduleStack)
        : m_graph(graph), m_moduleStack(std::move(moduleStack))
    {
    }

    const TensorInfo& info(const std::string& value) const { return m_graph.tensors.at(value); }

    /// Returns the results' names, which start with `name`.
    std::vector<std::string> addWithResults(const std::string& target,
                                            std::vector<NamedArgument> inputs,
                                            const std::vector<TensorInfo>& results,
                                            const std::string& name);
    std::string add(const std::string& target, std::vector<NamedArgument> inputs,
                    const TensorInfo& result, const std::string& name);
    /// For an operator whose first argument is `self`. The result is like it unless it is
    /// described.
    std::string apply(const std::string& target, const std::string& self,
                      std::vector<NamedArgument> rest = {},
                      const std::optional<TensorInfo>& result = {});

private:
    Graph& m_graph;
    std::vector<ModuleCall> m_moduleStack;
};

} // namespace bitpress
