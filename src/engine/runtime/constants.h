#pragma once

#include "engine/graph/model.h"

#include <set>
#include <string>

namespace bitpress {

/// The values of a graph that are the same on every run: weights, and whatever is computed from
/// weights alone. The model must outlive this object.
class ConstantValues {
public:
    explicit ConstantValues(const Model& model);

    bool contains(const std::string& value) const { return m_constant.contains(value); }
    /// Computes a constant value. A view of a weight shares the weight's storage.
    Tensor evaluate(const std::string& value) const;
    /// The nodes that compute the value, in order.
    std::vector<Node> nodesBehind(const std::string& value) const;

private:
    const Model& m_model;
    std::set<std::string> m_constant;
    /// For each constant that is no weight, the index of its node.
    std::map<std::string, size_t> m_producers;
};

} // namespace bitpress
