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
    enum class Views {
        /// Every result that an operator's schema allows to be a view.
        Possible,
        /// Leaves out those that `isCopy` finds. It trusts the file's types and strides.
        Recorded,
    };

    explicit Aliasing(const Graph& graph, Views views = Views::Possible);

    /// Whether some node writes to the value or to a view of the same memory.
    bool isWritten(const std::string& value) const;
    /// The values that may share memory with this one, itself included. The first owns it.
    std::vector<std::string> family(const std::string& value) const;
    const std::string& rootOf(const std::string& value) const;

private:
    void unite(const std::string& a, const std::string& b);

    std::map<std::string, std::string> m_roots;
    /// By root, without the root itself.
    std::map<std::string, std::vector<std::string>> m_members;
    std::set<std::string> m_writtenRoots;
};

/// Whether a value's elements lay in order at export. Unknown sizes and strides count as that.
bool wasContiguous(const TensorInfo& info);

/// Whether an operator that copies only when it must, such as `reshape` or `to`, did so at export.
bool isCopy(const Node& node, const Graph& graph);

} // namespace bitpress
