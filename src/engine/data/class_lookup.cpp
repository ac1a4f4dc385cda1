#include "engine/data/class_lookup.h"

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/formats/table.h"

#include <algorithm>

namespace bitpress {
namespace {

/// Folder names cannot hold a slash, and often have underscores for spaces.
std::string keyOf(std::string_view name)
{
    std::string key = toLower(trimmed(name));
    std::ranges::replace_if(key, [](char c) { return c == '_' || c == '/' || c == '-'; }, ' ');
    return key;
}

} // namespace

ClassLookup::ClassLookup(const Consumer& consumer)
    : m_classCount(consumer.signature.classCount), m_names(consumer.card.classNames)
{
    for (const auto* names : {&consumer.card.classNames, &consumer.card.classIds}) {
        for (int64_t index = 0; index < std::min(std::ssize(*names), m_classCount); ++index) {
            m_byName[keyOf((*names)[index])].insert(index);
            for (const std::string& synonym : split((*names)[index], ',')) {
                m_bySynonym[keyOf(synonym)].insert(index);
            }
        }
    }
}

std::optional<int64_t> ClassLookup::find(const std::string& label) const
{
    for (const auto* table : {&m_byName, &m_bySynonym}) {
        if (const auto found = table->find(keyOf(label)); found != table->end()) {
            return found->second.size() == 1 ? std::optional(*found->second.begin()) : std::nullopt;
        }
    }
    const std::optional<int64_t> index = parseWholeNumber(label);
    return index && *index >= 0 && *index < m_classCount ? index : std::nullopt;
}

int64_t ClassLookup::require(const std::string& label, const Message& where) const
{
    if (const std::optional<int64_t> index = find(label)) {
        return *index;
    }
    const Message useIndex = msg("Give a class index from 0 to %1.").with(m_classCount - 1);
    if (m_bySynonym.contains(keyOf(label))) {
        throw inputError(msg("%1: the label \"%2\" fits several classes.").with(where, label),
                         useIndex);
    }
    throw inputError(
        msg("%1: the label \"%2\" is not one of the model's classes.").with(where, label),
        label.size() < 3 || parseWholeNumber(label) ? useIndex
                                                    : suggestion(label, m_names, useIndex));
}

} // namespace bitpress
