#pragma once

#include "engine/graph/graph.h"

#include <map>
#include <set>
#include <string>
#include <vector>

namespace bitpress {

/// Alias analysis: which of a graph's values may share memory, and which are written in place.
class Aliasing {
public:
    explicit Aliasing(const Graph& graph);

    /// Whether some node writes to the value or to a view of the same memory.
    bool isWritten(const std::string& value) const;
    /// The values that may share memory with this one, itself included.
    std::vector<std::string> family(const std::string& value) const;

private:
    const std::string& rootOf(const std::string& value) const;
    void unite(const std::string& a, const std::string& b);

    std::map<std::string, std::string> m_parents;
    std::set<std::string> m_writtenRoots;
};

} // namespace bitpress
