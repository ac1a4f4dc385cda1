#pragma once

#include "engine/data/class_lookup.h"

namespace bitpress {

/// The model with the first of `candidates` that fits its outputs, unless its card names a task.
InputSpec withLikelyTask(const InputSpec& inputSpec, std::initializer_list<const Task*> candidates);

/// Maps the categories of a file of boxes or masks to the model's classes.
class CategoryLookup {
public:
    /// `names` gives each category's name by its id, and may be empty.
    CategoryLookup(std::map<int64_t, std::string> names, const InputSpec& inputSpec);

    /// Nothing for a category that the user leaves out. Throws an input error that starts with
    /// `where` if the model lacks it.
    std::optional<int64_t> classOf(int64_t id, const Message& where, SourceLayout& layout) const;

private:
    std::optional<int64_t> numberedClass(int64_t id) const;

    std::map<int64_t, std::string> m_names;
    int64_t m_classCount;
    bool m_hasBackground;
    std::vector<std::string> m_classNames;
    /// The names that `DataSettings::labels` maps to "none"; "*" stands for all unknown ones.
    std::set<std::string> m_leftOut;
    std::set<std::string> m_corrected;
    std::optional<ClassLookup> m_lookup;
};

} // namespace bitpress
