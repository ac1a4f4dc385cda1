#include "engine/data/word_tags.h"

#include "engine/core/text.h"
#include "engine/data/class_lookup.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace bitpress {
namespace {

/// The items of a JSON list; nothing if the cell is anything else.
std::optional<std::vector<std::string>> listIn(const std::string& cell)
{
    const Json list = cell.starts_with('[') ? Json::parse(cell, nullptr, false) : Json();
    if (!list.is_array() || std::ranges::any_of(list, &Json::is_structured)) {
        return std::nullopt;
    }
    std::vector<std::string> items;
    for (const Json& item : list) {
        items.push_back(item.is_string() ? item.get<std::string>() : item.dump());
    }
    return items;
}

/// Whether it is a tag of the schemes BIO, BIOES or BILOU, other than O.
bool marksEntity(const std::string& tag)
{
    return tag.size() > 2 && tag[1] == '-' &&
           std::string_view("BIESLU").find(tag[0]) != std::string::npos;
}

/// The names that models have for a data set's entity type, the likeliest first.
std::vector<std::string> synonymsOfType(const std::string& type)
{
    static const std::vector<std::vector<std::string>> families{
        {"per", "person"},
        {"loc", "location", "gpe"},
        {"org", "organization", "organisation", "corporation", "group"}};
    std::vector<std::string> names{type};
    for (const std::vector<std::string>& family : families) {
        if (std::ranges::count(family, toLower(type)) > 0) {
            names.insert(names.end(), family.begin(), family.begin() + 2);
        }
    }
    names.insert(names.end(), {"misc", "miscellaneous"});
    return names;
}

/// Adds corrections for the entity tags that the model lacks: by the user's correction of the type
/// alone, else by a synonym, else as miscellaneous.
InputSpec withEntityTypes(const std::set<std::string>& tags, const SourceRequest& request)
{
    InputSpec adapted = request.inputSpec;
    std::map<std::string, std::string>& corrections = adapted.settings.labels;
    std::map<std::string, std::string> typeCorrections;
    for (const std::string& tag : tags) {
        if (marksEntity(tag)) {
            typeCorrections.insert(corrections.extract(tag.substr(2)));
        }
    }
    const ClassLookup classes(adapted);
    std::set<std::string> readings;
    for (const std::string& tag : tags) {
        const std::string type = marksEntity(tag) ? tag.substr(2) : "";
        const bool isCorrected = typeCorrections.contains(type);
        if (type.empty() || (!isCorrected && classes.find(tag))) {
            continue;
        }
        const bool begins = tag[0] == 'B' || tag[0] == 'S' || tag[0] == 'U';
        for (const std::string& name :
             isCorrected ? std::vector{typeCorrections[type]} : synonymsOfType(type)) {
            const std::string own = name == "O" ? name : (begins ? "B-" : "I-") + name;
            const std::optional<int64_t> found = classes.find(own);
            if (found || isCorrected) {
                const std::string target = found ? adapted.task.className(*found) : own;
                corrections[tag] = target;
                readings.insert(type + " → " + target.substr(marksEntity(target) ? 2 : 0));
                break;
            }
        }
    }
    if (!readings.empty()) {
        request.job.note(
            msg("The labels are read as %1.").with(join({readings.begin(), readings.end()})));
    }
    return adapted;
}

} // namespace

std::optional<Records> readConll(const fs::path& path, const std::string& encoding)
{
    const std::string ending = extensionOf(path);
    const bool mayBeTable = ending == ".txt" || ending == ".tsv";
    if (!mayBeTable && ending != ".conll" && ending != ".bio" && !ending.starts_with(".iob")) {
        return std::nullopt;
    }
    Records records{path, {"tokens", "tags"}, true};
    std::vector<std::string> words;
    std::vector<std::string> tags;
    int line = 0;
    int start = 0;
    for (const std::string& content : split(readTextFile(path, encoding) + "\n\n", '\n')) {
        ++line;
        const bool hasTab = trimmed(content).find('\t') != std::string::npos;
        std::vector<std::string> cells = split(trimmed(content), hasTab ? '\t' : ' ');
        std::erase(cells, "");
        if (cells.empty() && !words.empty()) {
            records.rows.push_back(
                {start,
                 {Json(std::exchange(words, {})).dump(), Json(std::exchange(tags, {})).dump()}});
        }
        const std::string tag = cells.empty() ? "" : trimmed(cells.back());
        const bool isEntityTag = cells.size() > 1 && (tag == "O" || marksEntity(tag));
        if (cells.empty() || cells[0] == "-DOCSTART-" ||
            (words.empty() && cells[0].starts_with('#') && !hasTab && !isEntityTag)) {
            continue;
        }
        if (mayBeTable && (!isEntityTag || (hasTab && cells[0].find(' ') != std::string::npos))) {
            return std::nullopt;
        }
        if (cells.size() < 2) {
            throw inputError(msg("%1 has a word without a tag.").with(records.placeOf({line})),
                             msg("Write a word and its tag on each line, and leave a line empty "
                                 "after each sentence."));
        }
        start = words.empty() ? line : start;
        words.push_back(trimmed(cells[0]));
        tags.push_back(tag);
    }
    return records;
}

std::vector<std::string> listOrWordsIn(const std::string& cell)
{
    std::vector<std::string> words = listIn(cell).value_or(split(cell, ' '));
    if (!listIn(cell)) {
        std::erase(words, "");
    }
    return words;
}

void tagTokens(std::vector<TextSample>& samples, const std::vector<Text>& texts,
               const Records& records, size_t column, const SourceRequest& request)
{
    std::set<std::string> all;
    for (const TableRow& row : records.rows) {
        std::ranges::copy(listOrWordsIn(row.cell(column)), std::inserter(all, all.end()));
    }
    const InputSpec& inputSpec = request.inputSpec;
    ClassLookup classes(withEntityTypes(all, request));
    classes.settle(all, false, request);
    if (inputSpec.settings.labels.empty() && !inputSpec.settings.numbering &&
        !inputSpec.card.classNames.empty() && std::ranges::all_of(all, looksNumeric)) {
        request.layout.numberings = {Numbering::FromZero};
        throw inputError(
            msg("The tags of %1 are numbers, and data sets often number them otherwise "
                "than the model, which has: %2.")
                .with(request.path.filename(), joinSome(inputSpec.card.classNames, 9)),
            msg("Say which class each number means%s, or that they count the model's from 0%s.")
                .pointingTo("label")
                .pointingTo("numbering"));
    }
    for (size_t i = 0; i < samples.size(); ++i) {
        const TableRow& row = records.rows[i];
        const std::vector<std::string> tags = listOrWordsIn(row.cell(column));
        if (tags.size() != texts[i].words.size()) {
            throw inputError(msg("%1 has %2 words, but %3 tags.", "%1 has %2 words, but %3 tag.",
                                 std::ssize(tags))
                                 .with(records.placeOf(row), texts[i].words.size(), tags.size()),
                             msg("Give one tag for each word."));
        }
        int32_t previous = -1;
        for (const int32_t word : samples[i].tokens.words) {
            const bool startsWord = word >= 0 && word != std::exchange(previous, word);
            samples[i].tags.push_back(
                startsWord ? classes.require(tags.at(word), records.placeOf(row)) : ignoredLabel);
        }
    }
}

} // namespace bitpress
