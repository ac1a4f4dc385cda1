#pragma once

#include "engine/data/dataset.h"

#include <map>
#include <optional>
#include <set>

namespace bitpress {

/// Turns labels as people write them into the model's class indices.
class ClassLookup {
public:
    explicit ClassLookup(const Consumer& consumer);

    /// By name, synonym or id, whatever the letter case, or else by index. Nothing if the label
    /// fits no class, or several.
    std::optional<int64_t> find(const std::string& label) const;
    /// As `find`, but throws an input error that starts with `where`.
    int64_t require(const std::string& label, const Message& where) const;

private:
    int64_t m_classCount;
    std::vector<std::string> m_names;
    std::map<std::string, std::set<int64_t>> m_byName;
    std::map<std::string, std::set<int64_t>> m_bySynonym;
};

} // namespace bitpress
