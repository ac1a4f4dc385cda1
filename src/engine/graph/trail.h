#pragma once

#include "engine/graph/graph.h"

namespace bitpress {

/// Follows a value back through a graph, to match a pattern. A step that does not match gives an
/// empty trail, from which every step gives an empty one again.
class Trail {
public:
    using Operators = std::initializer_list<std::string_view>;

    Trail(const Graph& graph, const DataFlow& flow, std::string value)
        : m_graph(&graph), m_flow(&flow), m_value(std::move(value))
    {
    }

    explicit operator bool() const { return !m_value.empty(); }
    const std::string& value() const { return m_value; }
    /// Null for an input, a weight or an empty trail.
    const Node* node() const { return m_flow->producer(m_value); }
    const TensorInfo& info() const { return m_graph->tensors.at(m_value); }
    const std::vector<Symbolic>& sizes() const { return info().sizes; }
    Trail to(std::string value) const { return {*m_graph, *m_flow, std::move(value)}; }

    /// The tensor number `operand` that the value's node reads, if it is one of `operators`.
    Trail before(Operators operators, size_t operand = 0) const;
    /// Goes back through any number of these operators, each with no other tensor to read.
    Trail through(Operators operators) const;
    /// Goes back through a transpose of the axes 1 and 2, which puts attention heads first or back.
    Trail beforeSwapOfHeads() const;
    bool hasOneReader() const { return m_flow->soleReader(m_value) != nullptr; }
    bool hasSizesOf(const Trail& other) const;

private:
    const Graph* m_graph;
    const DataFlow* m_flow;
    std::string m_value;
};

} // namespace bitpress
