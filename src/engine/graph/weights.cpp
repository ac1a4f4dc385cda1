#include "engine/graph/weights.h"

#include <utility>

namespace bitpress {

const Weight* Weights::find(const std::string& value) const
{
    const auto found = m_byValue.find(value);
    return found == m_byValue.end() ? nullptr : &m_all[found->second];
}

std::vector<const Weight*> Weights::overlapping(const Tensor& tensor) const
{
    const std::byte* storage = tensor.storage().data;
    std::vector<const Weight*> found;
    for (auto entry = m_byStorage.lower_bound({storage, 0});
         entry != m_byStorage.end() && entry->first == storage; ++entry) {
        if (m_all[entry->second].tensor.overlaps(tensor)) {
            found.push_back(&m_all[entry->second]);
        }
    }
    return found;
}

std::string Weights::freshName(const std::string& wanted) const
{
    std::string name = wanted;
    for (int number = 1; m_names.contains(name) || m_reserved.contains(name); ++number) {
        name = wanted + "_" + std::to_string(number);
    }
    return name;
}

void Weights::add(Weight weight)
{
    m_byValue.emplace(weight.value, m_all.size());
    m_byStorage.emplace(weight.tensor.storage().data, m_all.size());
    m_names.insert(weight.name);
    m_all.push_back(std::move(weight));
}

void Weights::setTensor(const std::string& value, const Tensor& tensor)
{
    const size_t place = m_byValue.at(value);
    m_byStorage.erase({m_all[place].tensor.storage().data, place});
    m_byStorage.emplace(tensor.storage().data, place);
    m_all[place].tensor = tensor;
}

void Weights::removeIf(const std::function<bool(const Weight&)>& test)
{
    m_byValue.clear();
    m_byStorage.clear();
    m_names.clear();
    for (Weight& weight : std::exchange(m_all, {})) {
        if (!test(weight)) {
            add(std::move(weight));
        }
    }
}

} // namespace bitpress
