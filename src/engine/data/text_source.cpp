#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/data/class_lookup.h"
#include "engine/data/text_dataset.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace bitpress {
namespace {

const std::vector<std::pair<std::string, std::string>> pairTitles{
    {"sentence1", "sentence2"}, {"premise", "hypothesis"}, {"question1", "question2"},
    {"text", "textpair"},       {"text1", "text2"},        {"texta", "textb"},
    {"sentencea", "sentenceb"}, {"question", "sentence"},  {"question", "context"},
    {"question", "passage"},    {"query", "passage"},      {"1string", "2string"}};
const std::vector<std::string> textTitles{"text",    "sentence", "review", "content",  "tweet",
                                          "comment", "message",  "body",   "question", "query",
                                          "prompt",  "tokens",   "words"};

struct Columns {
    size_t text = 0;
    std::optional<size_t> pair;
    std::optional<size_t> label;
};

std::vector<std::string> knownTitles(const DataSettings& settings)
{
    std::vector<std::string> titles = textTitles;
    for (const auto& [first, second] : pairTitles) {
        titles.insert(titles.end(), {first, second});
    }
    titles.insert(titles.end(), {"label", "labels", settings.textColumn, settings.pairColumn});
    return titles;
}

/// A .txt file is a table only if nearly all of its lines have a tab between two cells.
bool isPlainText(const fs::path& path, const DataSettings& settings)
{
    if (extensionOf(path) != ".txt") {
        return false;
    }
    int64_t balance = 0;
    for (const std::string& line : split(readTextFile(path, settings.encoding), '\n')) {
        const std::string content = trimmed(line);
        balance += content.empty() ? 0 : (content.find('\t') == std::string::npos ? -4 : 1);
    }
    return balance <= 0;
}

Records readRecords(const fs::path& path, const DataSettings& settings)
{
    if (extensionOf(path).find("json") != std::string::npos) {
        return Records::fromJson(path, settings.encoding);
    }
    if (!isPlainText(path, settings)) {
        return Records::fromTable(path, readTable(path, settings.encoding), knownTitles(settings));
    }
    Records records{path, {"text"}};
    int line = 0;
    for (const std::string& content : split(readTextFile(path, settings.encoding), '\n')) {
        if (++line; !trimmed(content).empty()) {
            records.rows.push_back({line, {trimmed(content)}});
        }
    }
    return records;
}

size_t wordiestColumn(const Records& records)
{
    std::vector<size_t> letters(records.columns.size());
    for (const TableRow& row : records.rows) {
        for (size_t column = 0; column < row.cells.size(); ++column) {
            letters[column] += looksNumeric(row.cells[column]) ? 0 : row.cells[column].size();
        }
    }
    return std::ranges::max_element(letters) - letters.begin();
}

/// Finds the label column by title, or else as the only column whose cells are all classes.
std::optional<size_t> guessLabelColumn(const Records& records, const Columns& taken,
                                       const InputSpec& inputSpec)
{
    const bool tagsTokens = inputSpec.task.kind->info().labelUnit == LabelUnit::Token;
    if (const auto titled = records.columnTitled(
            tagsTokens ? std::vector<std::string>{"nertags", "tags", "labels"} : labelTitles())) {
        return titled;
    }
    const ClassLookup classes(inputSpec);
    std::vector<size_t> fitting;
    for (size_t column = 0; column < records.columns.size() && !tagsTokens; ++column) {
        if (column != taken.text && column != taken.pair &&
            std::ranges::all_of(records.rows, [&](const TableRow& row) {
                return classes.find(row.cell(column)).has_value();
            })) {
            fitting.push_back(column);
        }
    }
    const bool onlyOther = !tagsTokens && !records.hasHeader && records.columns.size() == 2;
    return fitting.size() == 1 ? std::optional(fitting[0])
                               : (onlyOther ? std::optional(1 - taken.text) : std::nullopt);
}

Columns chooseColumns(const Records& records, const InputSpec& inputSpec)
{
    const DataSettings& settings = inputSpec.settings;
    const TaskInfo& task = inputSpec.task.kind->info();
    Columns columns{records.columnTitled(textTitles).value_or(wordiestColumn(records))};
    if (task.labelUnit == LabelUnit::Token) {
        columns.text = records.columnTitled({"tokens", "words"}).value_or(columns.text);
    }
    for (const auto& [first, second] : pairTitles) {
        if (records.columnTitled({first}) && records.columnTitled({second})) {
            columns.text = *records.columnTitled({first});
            columns.pair = task.takesTextPairs ? records.columnTitled({second}) : std::nullopt;
            break;
        }
    }
    if (!settings.textColumn.empty()) {
        columns.text = records.chosenColumn(settings.textColumn).value_or(columns.text);
        columns.pair = columns.pair == columns.text ? std::nullopt : columns.pair;
    }
    if (!settings.pairColumn.empty()) {
        columns.pair = records.chosenColumn(settings.pairColumn);
    }
    if (!settings.labelColumn.empty()) {
        columns.label = records.chosenColumn(settings.labelColumn);
    } else if (task.labelUnit != LabelUnit::None) {
        columns.label = guessLabelColumn(records, columns, inputSpec);
    }
    return columns;
}

void explainColumns(const Records& records, const Columns& columns, const SourceRequest& request)
{
    SourceLayout& layout = request.layout;
    layout.textColumn = records.titleOf(columns.text);
    layout.pairColumn = records.titleOf(columns.pair);
    layout.labelColumn = records.titleOf(columns.label);
    if (records.columns.size() > 1) {
        const Message texts =
            columns.pair ? msg("\"%1\" with \"%2\"").with(layout.textColumn, layout.pairColumn)
                         : msg("\"%1\"").with(layout.textColumn);
        request.job.note((columns.label
                              ? msg("%1: the text is the column %2, and the label \"%3\".")
                              : msg("%1: the text is the column %2, and no column is "
                                    "taken as the label."))
                             .with(request.path.filename(), texts, layout.labelColumn));
    }
}

void dropRowsWithoutText(Records& records, size_t column, const Job& job)
{
    std::vector<std::string> lines;
    std::erase_if(records.rows, [&](const TableRow& row) {
        const bool empty = row.cell(column).empty() || row.cell(column) == "[]";
        if (empty) {
            lines.push_back(std::to_string(row.line));
        }
        return empty;
    });
    if (!lines.empty()) {
        job.warn(msg("These lines of %1 have no text, and are left out: %2.")
                     .with(records.path.filename(), joinSome(lines)));
    }
}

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

std::vector<std::string> listOrWordsIn(const std::string& cell)
{
    std::vector<std::string> words = listIn(cell).value_or(split(cell, ' '));
    if (!listIn(cell)) {
        std::erase(words, "");
    }
    return words;
}

/// Labels each word's first token with the word's tag; the other tokens get `ignoredLabel`.
void tagTokens(std::vector<TextSample>& samples, const std::vector<Text>& texts,
               const Records& records, size_t column, const SourceRequest& request)
{
    std::set<std::string> all;
    for (const TableRow& row : records.rows) {
        std::ranges::copy(listOrWordsIn(row.cell(column)), std::inserter(all, all.end()));
    }
    const InputSpec& inputSpec = request.inputSpec;
    ClassLookup classes(inputSpec);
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
            samples[i].labels.push_back(
                startsWord ? classes.require(tags.at(word), records.placeOf(row)) : ignoredLabel);
        }
    }
}

std::vector<TextSample> samplesOfRecords(const SourceRequest& request, int64_t limit)
{
    const auto& [path, inputSpec, job, layout] = request;
    Records records = readRecords(path, inputSpec.settings);
    layout.columns = records.columns;
    if (records.rows.empty()) {
        return {};
    }
    Columns columns = chooseColumns(records, inputSpec);
    if (columns.label && !takesLabels(request)) {
        columns.label.reset();
    }
    explainColumns(records, columns, request);
    dropRowsWithoutText(records, columns.text, job);

    const bool byWord =
        inputSpec.task.kind->info().labelUnit == LabelUnit::Token &&
        (columns.label || records.columnTitled({"tokens", "words"}) == columns.text);
    const std::vector<int64_t> classes = columns.label && !byWord
                                             ? classesIn(records, *columns.label, request)
                                             : std::vector<int64_t>();
    std::vector<Text> texts;
    for (const TableRow& row : records.rows) {
        const std::string cell = row.cell(columns.text);
        texts.push_back(byWord ? Text{.words = listOrWordsIn(cell)} : Text{cell});
        if (columns.pair && !byWord) {
            texts.back().second = row.cell(*columns.pair);
        }
    }
    std::vector<TextSample> samples;
    for (Tokens& tokens : Tokenizer(inputSpec.sidecars).encode(texts, limit, job)) {
        const size_t i = samples.size();
        const auto& [first, second, words] = texts[i];
        samples.push_back({std::move(tokens), classes.empty() ? classes : std::vector{classes[i]},
                           records.rows[i].line,
                           first + join(words, " ") + (second ? "\n" + *second : "")});
    }
    if (columns.label && byWord) {
        tagTokens(samples, texts, records, *columns.label, request);
    }
    return samples;
}

/// Tokenizes plain text as one stream, cut into non-overlapping windows. Each window starts with
/// the tokenizer's leading special tokens, such as BOS, since a model may depend on them.
std::vector<TextSample> windowsOfText(const SourceRequest& request, int64_t length)
{
    const InputSpec& inputSpec = request.inputSpec;
    Tokenizer tokenizer(inputSpec.sidecars);
    const std::vector<int32_t> opening = tokenizer.prefixTokens(request.job);
    const std::vector<int32_t> ids =
        tokenizer
            .encode({{readTextFile(request.path, inputSpec.settings.encoding)}}, {}, request.job)
            .at(0)
            .ids;
    const int64_t step = std::max<int64_t>(length - std::ssize(opening), 1);
    std::vector<TextSample> windows;
    for (auto start = ids.begin(); start != ids.end();) {
        std::vector<int32_t> window = opening;
        const auto end = start + std::min(step, ids.end() - start);
        window.insert(window.end(), std::exchange(start, end), end);
        if (window.size() > 1) { // one token alone predicts nothing
            windows.push_back({.tokens = {window, std::vector<int8_t>(window.size())},
                               .place = static_cast<int>(windows.size()) + 1});
        }
    }
    request.job.note(msg("%1 is read as running text: %2 tokens, in windows of %3.")
                         .with(request.path.filename(), ids.size(), length));
    return windows;
}

} // namespace

std::unique_ptr<Dataset> openTexts(const SourceRequest& request)
{
    const int64_t limit = TextDataset::lengthLimit(request.inputSpec);
    const bool running = request.inputSpec.task.kind->info().predictsNextToken &&
                         isPlainText(request.path, request.inputSpec.settings);
    std::vector<TextSample> samples =
        running ? windowsOfText(request, limit) : samplesOfRecords(request, limit);
    if (const auto cut = std::ranges::count_if(
            samples, [](const TextSample& text) { return text.tokens.cut; })) {
        request.job.warn(msg("Texts in %1 that are cut to %2 tokens: %3 of %4.")
                             .with(request.path.filename(), limit, cut, samples.size()));
    }
    return std::make_unique<TextDataset>(request.path, std::move(samples), request.inputSpec);
}

} // namespace bitpress
