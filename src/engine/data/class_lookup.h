#pragma once

#include "engine/data/records.h"
#include "engine/data/sources.h"

#include <set>

namespace bitpress {

/// Turns labels as people write them into the model's class indices.
class ClassLookup {
public:
    /// Throws an input error if the user's corrections name a class that the model lacks.
    explicit ClassLookup(const Consumer& consumer);

    /// By the user's corrections; else by name, synonym or id, whatever the letter case; else by
    /// index. Nothing if the label fits no class, or several.
    std::optional<int64_t> find(const std::string& label) const;
    /// As `find`, but throws an input error that starts with `where`.
    int64_t require(const std::string& label, const Message& where) const;

private:
    int64_t m_classCount;
    std::vector<std::string> m_names;
    std::map<std::string, int64_t> m_corrections;
    std::map<std::string, std::set<int64_t>> m_byName;
    std::map<std::string, std::set<int64_t>> m_bySynonym;
};

/// The class of each row, from the labels in a column.
std::vector<int64_t> classesIn(const Records& records, size_t column, const SourceRequest& request);

} // namespace bitpress
