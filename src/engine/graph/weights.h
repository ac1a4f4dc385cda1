#pragma once

#include "engine/core/tensor.h"

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace bitpress {

struct Weight {
    enum class Kind { Parameter, Buffer, TransientBuffer, Constant };

    std::string value; ///< its name in the graph: "p_fc_weight"
    std::string name;  ///< its name in the module: "fc.weight"
    Kind kind = Kind::Parameter;
    Tensor tensor; ///< tied weights share their storage
};

/// A model's weights in the order they were added, indexed so that no look-up scans them all.
/// Adding or removing one invalidates pointers to the others.
class Weights {
public:
    auto begin() const { return m_all.begin(); }
    auto end() const { return m_all.end(); }

    /// By the name in the graph; null if there is none.
    const Weight* find(const std::string& value) const;
    /// The weights that share memory with the tensor, in order.
    std::vector<const Weight*> overlapping(const Tensor& tensor) const;
    /// `wanted`, with a number added if a weight or a module has that name.
    std::string freshName(const std::string& wanted) const;

    void add(Weight weight);
    void reserveName(const std::string& modulePath) { m_reserved.insert(modulePath); }
    void setTensor(const std::string& value, const Tensor& tensor);
    void removeIf(const std::function<bool(const Weight&)>& test);

private:
    std::vector<Weight> m_all;
    std::map<std::string, size_t> m_byValue;
    std::set<std::pair<const std::byte*, size_t>> m_byStorage;
    std::set<std::string> m_names;
    std::set<std::string> m_reserved;
};

} // namespace bitpress
