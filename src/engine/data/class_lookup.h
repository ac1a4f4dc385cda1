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

    /// Decides from all of a source's labels how they are numbered, and records each one's class in
    /// the request's layout. Throws an input error if plausible numberings disagree.
    void settle(const std::set<std::string>& labels, bool areFolders, const SourceRequest& request);

    /// A label's class: by the user's corrections, else as `settle` decided, else by name, synonym
    /// or id (ignoring case), else as an index. Nullopt if it matches no class, or several.
    std::optional<int64_t> find(const std::string& label) const;
    /// As `find`, but throws an input error that starts with `where`.
    int64_t require(const std::string& label, const Message& where) const;

private:
    /// From each label to its class.
    using Reading = std::map<std::string, int64_t>;

    std::optional<int64_t> corrected(const std::string& label) const;
    std::optional<int64_t> named(const std::string& label) const;
    /// Maps the labels to classes under `numbering`, omitting those that get no class.
    Reading readAs(Numbering numbering, const std::set<std::string>& labels) const;
    /// The plausible numberings under which every label has a class.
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
