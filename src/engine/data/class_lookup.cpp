#include "engine/data/class_lookup.h"

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/core/unicode.h"

#include <algorithm>

namespace bitpress {
namespace {

constexpr size_t mostClassesToSpellOut = 5;
/// With more classes than this, a missing label 0 is no evidence that the labels count from 1.
constexpr int64_t fewClasses = 20;

/// Normalizes a class name for matching: folder names cannot hold "/", and often use "_" for " ".
std::string keyOf(std::string_view name)
{
    std::string key = foldCase(trimmed(name));
    if (looksNumeric(key)) {
        return key; // "-1" is not "1"
    }
    std::ranges::replace_if(key, [](char c) { return c == '_' || c == '/' || c == '-'; }, ' ');
    return key;
}

/// A label's lookup keys: as written, and as an integer, since pandas writes 1 as "1.0".
std::vector<std::string> keysOf(const std::string& label)
{
    const std::optional<int64_t> number = parseWholeNumber(label);
    return {keyOf(label), number ? std::to_string(*number) : keyOf(label)};
}

std::optional<int64_t> onlyOne(const std::set<int64_t>& classes)
{
    return classes.size() == 1 ? std::optional(*classes.begin()) : std::nullopt;
}

/// Whether labels look 1-based: exactly 1 to n, or from 1 and covering half of a few classes.
bool mayCountFromOne(const std::set<std::string>& labels, int64_t classCount)
{
    std::set<int64_t> numbers;
    for (const std::string& label : labels) {
        numbers.insert(parseWholeNumber(label).value_or(0));
    }
    const int64_t count = std::ssize(numbers);
    return count > 1 && *numbers.begin() == 1 &&
           (*numbers.rbegin() == count || (classCount <= fewClasses && 2 * count >= classCount));
}

} // namespace

ClassLookup::ClassLookup(const InputSpec& inputSpec)
    : m_classCount(inputSpec.task.classCount), m_names(inputSpec.card.classNames)
{
    for (const auto* names : {&inputSpec.card.classNames, &inputSpec.card.classIds}) {
        for (int64_t index = 0; index < std::min(std::ssize(*names), m_classCount); ++index) {
            m_byName[keyOf((*names)[index])].insert(index);
            for (const std::string& synonym : split((*names)[index], ',')) {
                m_bySynonym[keyOf(synonym)].insert(index);
            }
        }
    }
    std::map<std::string, int64_t> corrections; // kept apart, as two labels may swap classes
    for (const auto& [label, target] : inputSpec.settings.labels) {
        corrections[keyOf(label)] = require(target, msg("The class for \"%1\"").with(label));
    }
    m_corrections = corrections;
}

std::optional<int64_t> ClassLookup::corrected(const std::string& label) const
{
    for (const std::string& key : keysOf(label)) {
        if (const auto found = m_corrections.find(key); found != m_corrections.end()) {
            return found->second;
        }
    }
    return std::nullopt;
}

std::optional<int64_t> ClassLookup::named(const std::string& label) const
{
    for (const std::string& key : keysOf(label)) {
        for (const auto* table : {&m_byName, &m_bySynonym}) {
            if (const auto found = table->find(key); found != table->end()) {
                return onlyOne(found->second);
            }
        }
    }
    return std::nullopt;
}

ClassLookup::Reading ClassLookup::readAs(Numbering numbering,
                                         const std::set<std::string>& labels) const
{
    Reading reading;
    for (const std::string& label : labels) {
        std::optional<int64_t> index = parseWholeNumber(label);
        if (numbering == Numbering::Sorted) {
            const bool isComplete = std::ssize(labels) == m_classCount;
            index = isComplete ? std::optional(std::ssize(reading)) : std::nullopt;
        } else if (numbering == Numbering::Names || !index) {
            index = named(label);
        } else if (numbering == Numbering::FromOne) {
            --*index;
        }
        if (index && *index >= 0 && *index < m_classCount) {
            reading[label] = *index;
        }
    }
    return reading;
}

std::vector<Numbering> ClassLookup::numberingsOf(const std::set<std::string>& labels,
                                                 bool areFolders) const
{
    const auto fits = [&](Numbering way) { return readAs(way, labels).size() == labels.size(); };
    const bool areNumbers = std::ranges::all_of(
        labels, [](const std::string& label) { return parseWholeNumber(label).has_value(); });
    if (fits(Numbering::Names) && (areFolders || !areNumbers)) {
        return {Numbering::Names};
    }
    // transformers generates "LABEL_0", "LABEL_1", … for a model without class names.
    const bool isNameless = m_names.empty() || m_names[0] == "LABEL_0";
    std::vector<Numbering> ways;
    for (const auto& [way, isLikely] :
         {std::pair(Numbering::FromZero, areNumbers),
          std::pair(Numbering::FromOne, areNumbers && mayCountFromOne(labels, m_classCount)),
          std::pair(Numbering::Sorted, areFolders && isNameless),
          std::pair(Numbering::Names, true)}) {
        if (isLikely && fits(way)) {
            ways.push_back(way);
        }
    }
    return ways;
}

void ClassLookup::settle(const std::set<std::string>& labels, bool areFolders,
                         const SourceRequest& request)
{
    std::set<std::string> open = labels;
    std::erase_if(open, [&](const std::string& label) { return corrected(label).has_value(); });
    const std::vector<Numbering> ways = numberingsOf(open, areFolders);
    const auto differs = [&](Numbering way) { return readAs(way, open) != readAs(ways[0], open); };
    const auto other = std::ranges::find_if(ways, differs);
    // If only 1-based numbering fits, it may be a typo, so it is assumed only for folder names.
    const bool isOneOff = !areFolders && !ways.empty() && ways[0] == Numbering::FromOne &&
                          ways.back() != Numbering::Names;
    if (other != ways.end() || isOneOff) {
        request.layout.numberings = ways;
    }
    std::optional<Numbering> numbering = request.inputSpec.settings.numbering;
    if (!numbering && other != ways.end()) {
        const Reading first = readAs(ways[0], open);
        const Reading second = readAs(*other, open);
        const auto [one, another] = std::ranges::mismatch(first, second);
        const auto nameOf = [](Numbering way) { return choiceName(numberings(), way); };
        throw inputError(
            msg("The labels of %1 can be read in several ways. \"%2\" is class %3 in the numbering "
                "%4, and class %5 in the numbering %6.")
                .with(request.path.filename(), one->first, one->second, nameOf(ways[0]),
                      another->second, nameOf(*other)),
            msg("Say which the model was trained with%s. torchvision's ImageFolder takes folders "
                "as sorted text.")
                .pointingTo("numbering"));
    }
    if (!numbering && !ways.empty() && !open.empty() && !isOneOff) {
        numbering = ways[0];
        if (numbering == Numbering::Sorted) {
            request.job.note(msg("The model has no class names, so the folders are numbered in "
                                 "sorted order, as torchvision's ImageFolder numbers them."));
        } else if (numbering == Numbering::FromOne) {
            request.job.note(msg("The labels count from 1, so each is one above its class."));
        }
    }
    if (numbering) {
        m_settled = readAs(*numbering, open);
    }
    for (const std::string& label : labels) {
        request.layout.labels[label] = find(label);
    }
}

std::optional<int64_t> ClassLookup::find(const std::string& label) const
{
    if (const std::optional<int64_t> index = corrected(label)) {
        return index;
    }
    if (m_settled) {
        const auto found = m_settled->find(label);
        return found != m_settled->end() ? std::optional(found->second) : std::nullopt;
    }
    if (m_bySynonym.contains(keyOf(label))) {
        return named(label);
    }
    const std::optional<int64_t> index = parseWholeNumber(label);
    return index && *index >= 0 && *index < m_classCount ? index : named(label);
}

int64_t ClassLookup::require(const std::string& label, const Message& where) const
{
    if (const std::optional<int64_t> index = find(label)) {
        return *index;
    }
    if (parseWholeNumber(label) == m_classCount && !m_settled) {
        throw inputError(
            msg("%1: the label \"%2\" is not one of the model's classes.").with(where, label),
            msg("Give a class index from 0 to %1, or say that the labels count from 1%s.")
                .pointingTo("numbering")
                .with(m_classCount - 1));
    }
    const Message useIndex =
        m_names.empty()
            ? msg("Give a class index from 0 to %1, or say which it means%s.")
                  .pointingTo("label")
                  .with(m_classCount - 1)
            : msg("Give a class index from 0 to %1 or one of %2, or say which it means%s.")
                  .pointingTo("label")
                  .with(m_classCount - 1, joinSome(m_names));
    if (m_bySynonym.contains(keyOf(label)) && !named(label)) {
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
    std::set<std::string> labels;
    for (const TableRow& row : records.rows) {
        labels.insert(row.cell(column));
    }
    ClassLookup lookup(request.inputSpec);
    lookup.settle(labels, false, request);
    std::vector<int64_t> classes;
    classes.reserve(records.rows.size());
    for (const TableRow& row : records.rows) {
        classes.push_back(lookup.require(row.cell(column), records.placeOf(row)));
    }
    const std::vector<std::string>& names = request.inputSpec.card.classNames;
    std::vector<std::string> readings;
    for (const std::string& label : labels) {
        const std::optional<int64_t> index = lookup.find(label);
        if (names.size() <= mostClassesToSpellOut && *index < std::ssize(names) &&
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
