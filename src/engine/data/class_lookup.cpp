#include "engine/data/class_lookup.h"

#include "engine/core/error.h"
#include "engine/core/text.h"

#include <algorithm>

namespace bitpress {
namespace {

constexpr size_t mostClassesToShorten = 5;

/// Folder names cannot hold a slash, and often have underscores for spaces.
std::string keyOf(std::string_view name)
{
    std::string key = toLower(trimmed(name));
    if (looksNumeric(key)) {
        return key; // "-1" is not "1"
    }
    std::ranges::replace_if(key, [](char c) { return c == '_' || c == '/' || c == '-'; }, ' ');
    return key;
}

} // namespace

ClassLookup::ClassLookup(const Consumer& consumer)
    : m_classCount(consumer.task.classCount), m_names(consumer.card.classNames)
{
    for (const auto* names : {&consumer.card.classNames, &consumer.card.classIds}) {
        for (int64_t index = 0; index < std::min(std::ssize(*names), m_classCount); ++index) {
            m_byName[keyOf((*names)[index])].insert(index);
            for (const std::string& synonym : split((*names)[index], ',')) {
                m_bySynonym[keyOf(synonym)].insert(index);
            }
        }
    }
    // "pos" and "neg", where so few classes leave no doubt.
    for (size_t index = 0; m_names.size() <= mostClassesToShorten && index < m_names.size();
         ++index) {
        m_bySynonym[keyOf(m_names[index]).substr(0, 3)].insert(static_cast<int64_t>(index));
    }
    std::map<std::string, int64_t> corrections; // apart, since two labels may swap their classes
    for (const auto& [label, target] : consumer.settings.labels) {
        corrections[keyOf(label)] = require(target, msg("The class for \"%1\"").with(label));
    }
    m_corrections = corrections;
}

std::optional<int64_t> ClassLookup::find(const std::string& label) const
{
    // "1.0" is the label 1, as pandas writes it.
    const std::optional<int64_t> index = parseWholeNumber(label);
    for (const std::string& key :
         {keyOf(label), index ? keyOf(std::to_string(*index)) : keyOf(label)}) {
        if (const auto corrected = m_corrections.find(key); corrected != m_corrections.end()) {
            return corrected->second;
        }
    }
    for (const auto* table : {&m_byName, &m_bySynonym}) {
        if (const auto found = table->find(keyOf(label)); found != table->end()) {
            return found->second.size() == 1 ? std::optional(*found->second.begin()) : std::nullopt;
        }
    }
    return index && *index >= 0 && *index < m_classCount ? index : std::nullopt;
}

int64_t ClassLookup::require(const std::string& label, const Message& where) const
{
    if (const std::optional<int64_t> index = find(label)) {
        return *index;
    }
    const Message useIndex =
        m_names.empty()
            ? msg("Give a class index from 0 to %1, or say which it means (--label).")
                  .with(m_classCount - 1)
            : msg("Give a class index from 0 to %1 or one of %2, or say which it means (--label).")
                  .with(m_classCount - 1, joinSome(m_names));
    if (m_bySynonym.contains(keyOf(label))) {
        throw inputError(msg("%1: the label \"%2\" fits several classes.").with(where, label),
                         useIndex);
    }
    throw inputError(
        msg("%1: the label \"%2\" is not one of the model's classes.").with(where, label),
        label.size() < 3 || parseWholeNumber(label) ? useIndex
                                                    : suggestion(label, m_names, useIndex));
}

std::vector<int64_t> classesIn(const Records& records, size_t column, const SourceRequest& request)
{
    const ClassLookup lookup(request.consumer);
    for (const TableRow& row : records.rows) {
        request.layout.labels.emplace(row.cell(column), lookup.find(row.cell(column)));
    }
    std::vector<int64_t> classes;
    classes.reserve(records.rows.size());
    for (const TableRow& row : records.rows) {
        classes.push_back(lookup.require(row.cell(column), records.placeOf(row)));
    }
    const std::vector<std::string>& names = request.consumer.card.classNames;
    std::vector<std::string> readings;
    for (const auto& [label, index] : request.layout.labels) {
        if (names.size() <= mostClassesToShorten && *index < std::ssize(names) &&
            keyOf(label) != keyOf(names[*index])) {
            readings.push_back(label + " → " + names[*index]);
        }
    }
    if (!readings.empty()) {
        request.job.note(msg("The labels are read as %1.").with(join(readings)));
    }
    return classes;
}

} // namespace bitpress
