#pragma once

#include "engine/graph/graph.h"

namespace bitpress {

Argument integerList(const std::vector<int64_t>& values);

/// Describes a contiguous tensor. Strides are only metadata, so symbolic sizes count as 1 in them.
TensorInfo describeTensor(DType dtype, std::vector<Symbolic> sizes);

/// Appends nodes to a graph, attributing them all to one module call stack.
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
    /// Adds an operator whose first argument is `self`, and returns its result's name. The result
    /// has the type and shape of `self` unless `result` is given.
    std::string apply(const std::string& target, const std::string& self,
                      std::vector<NamedArgument> rest = {},
                      const std::optional<TensorInfo>& result = {});

private:
    Graph& m_graph;
    std::vector<ModuleCall> m_moduleStack;
};

} // namespace bitpress
