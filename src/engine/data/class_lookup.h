#pragma once

#include "engine/data/records.h"
#include "engine/data/sources.h"

#include <set>

namespace bitpress {

/// Turns labels as people write them into the model's class indices.
class ClassLookup {
public:
    /// Throws an input error if the user's corrections name a class that the model lacks.
    explicit ClassLookup(const InputSpec& inputSpec);

    /// Settles from all of a source's labels what those mean that are numbers, and records each
    /// one's class in the layout. Throws an input error that asks, if two readings differ.
    void settle(const std::set<std::string>& labels, bool areFolders, const SourceRequest& request);

    /// By the user's corrections; else as settled; else by name, synonym or id, whatever the letter
    /// case; else by index. Nothing if the label fits no class, or several.
    std::optional<int64_t> find(const std::string& label) const;
    /// As `find`, but throws an input error that starts with `where`.
    int64_t require(const std::string& label, const Message& where) const;

private:
    /// From each label to its class.
    using Reading = std::map<std::string, int64_t>;

    std::optional<int64_t> corrected(const std::string& label) const;
    std::optional<int64_t> named(const std::string& label) const;
    /// Leaves out the labels that have no class in this numbering.
    Reading readAs(Numbering numbering, const std::set<std::string>& labels) const;
    /// Those that give every label a class, and that someone could have meant.
    std::vector<Numbering> numberingsOf(const std::set<std::string>& labels, bool areFolders) const;

    int64_t m_classCount;
    std::vector<std::string> m_names;
    Reading m_corrections;
    std::optional<Reading> m_settled;
    std::map<std::string, std::set<int64_t>> m_byName;
    std::map<std::string, std::set<int64_t>> m_bySynonym;
};

/// The class of each row, from the labels in a column.
std::vector<int64_t> classesIn(const Records& records, size_t column, const SourceRequest& request);

} // namespace bitpress
