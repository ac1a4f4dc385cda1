#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/data/class_lookup.h"
#include "engine/data/label_columns.h"
#include "engine/data/text_records.h"
#include "engine/data/word_tags.h"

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
    std::vector<size_t> labels;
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
    const AnnotationKind annotation = inputSpec.task.annotation();
    const bool takesPairs = task.takesTextPairs || annotation == AnnotationKind::PairScore;
    Columns columns{records.columnTitled(textTitles).value_or(wordiestColumn(records))};
    if (task.labelUnit == LabelUnit::Token) {
        columns.text = records.columnTitled({"tokens", "words"}).value_or(columns.text);
    }
    for (const auto& [first, second] : pairTitles) {
        if (records.columnTitled({first}) && records.columnTitled({second})) {
            columns.text = *records.columnTitled({first});
            columns.pair = takesPairs ? records.columnTitled({second}) : std::nullopt;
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
    if (!settings.labelColumn.empty() || annotation == AnnotationKind::Values ||
        (annotation == AnnotationKind::PairScore && columns.pair)) {
        columns.labels = labelColumnsOf(records, inputSpec);
    } else if (task.labelUnit != LabelUnit::None) {
        if (const std::optional<size_t> guess = guessLabelColumn(records, columns, inputSpec)) {
            columns.labels = {*guess};
        }
    }
    // Words such as "entailment" are no targets, unless the user says so.
    if (annotation != AnnotationKind::None && settings.labelColumn.empty()) {
        std::erase_if(columns.labels, [&](size_t column) {
            return std::ranges::none_of(records.rows, [column](const TableRow& row) {
                return looksNumeric(row.cell(column));
            });
        });
    }
    return columns;
}

void explainColumns(const Records& records, const Columns& columns, const SourceRequest& request)
{
    SourceLayout& layout = request.layout;
    layout.textColumn = records.titleOf(columns.text);
    layout.pairColumn = records.titleOf(columns.pair);
    layout.labelColumn = columns.labels.empty() ? "" : records.columns[columns.labels[0]];
    if (records.columns.size() > 1) {
        const Message texts =
            columns.pair ? msg("\"%1\" with \"%2\"").with(layout.textColumn, layout.pairColumn)
                         : msg("\"%1\"").with(layout.textColumn);
        request.job.note((!columns.labels.empty()
                              ? msg("%1: the text is the column %2, and the label \"%3\".")
                              : msg("%1: the text is the column %2, and no column is "
                                    "taken as the label."))
                             .with(request.path.filename(), texts, layout.labelColumn));
    }
}

/// An embedding model gets the two texts of a pair one after the other.
std::vector<TextSample> samplesOfPairs(const Records& records, const Columns& columns,
                                       const SourceRequest& request, int64_t limit)
{
    const Tensor scores = numbersIn(records, columns.labels, false, request.job);
    std::vector<Text> texts;
    for (const TableRow& row : records.rows) {
        texts.insert(texts.end(), {Text{row.cell(columns.text)}, Text{row.cell(*columns.pair)}});
    }
    std::vector<TextSample> samples;
    for (Tokens& tokens : Tokenizer(request.inputSpec.sidecars).encode(texts, limit, request.job)) {
        const int64_t i = std::ssize(samples);
        TextSample& sample = samples.emplace_back(std::move(tokens));
        sample.place = records.rows[i / 2].line;
        sample.text = texts[i].first;
        sample.part = {i - (i % 2), i % 2, 2};
        if (!columns.labels.empty()) {
            sample.annotation = std::make_shared<Annotation>(
                true, std::vector{scores.rows(i / 2, 1).values<double>()[0]});
        }
    }
    return samples;
}

std::vector<TextSample> samplesOfRecords(const SourceRequest& request, int64_t limit,
                                         Labels& labels)
{
    const auto& [path, inputSpec, job, layout] = request;
    Records records = readTextRecords(request, knownTitles(inputSpec.settings));
    if (inputSpec.task.kind->info().predictsNextToken && holdsChats(records)) {
        return samplesOfChats(records, request, limit);
    }
    layout.columns = records.columns;
    if (records.rows.empty()) {
        return {};
    }
    const Columns columns = chooseColumns(records, inputSpec);
    explainColumns(records, columns, request);
    dropRowsWithoutText(records, columns.text, job);
    if (columns.pair && inputSpec.task.annotation() == AnnotationKind::PairScore) {
        return samplesOfPairs(records, columns, request, limit);
    }

    const bool byWord =
        inputSpec.task.kind->info().labelUnit == LabelUnit::Token &&
        (!columns.labels.empty() || records.columnTitled({"tokens", "words"}) == columns.text);
    labels = byWord ? Labels() : labelsIn(records, columns.labels, request);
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
        samples.push_back({.tokens = std::move(tokens),
                           .place = records.rows[i].line,
                           .text = first + join(words, " ") + (second ? "\n" + *second : "")});
    }
    if (!columns.labels.empty() && byWord) {
        tagTokens(samples, texts, records, columns.labels[0], request);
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
    if (request.inputSpec.task.annotation() == AnnotationKind::Answers) {
        return openQuestions(request);
    }
    const int64_t limit = TextDataset::lengthLimit(request.inputSpec);
    Labels labels;
    const bool running = request.inputSpec.task.kind->info().predictsNextToken &&
                         isPlainText(request.path, request.inputSpec.settings);
    std::vector<TextSample> samples =
        request.inputSpec.task.writesText
            ? samplesOfTranslations(request, limit)
            : (running ? windowsOfText(request, limit) : samplesOfRecords(request, limit, labels));
    if (const auto cut = std::ranges::count_if(
            samples, [](const TextSample& text) { return text.tokens.cut; })) {
        request.job.warn(msg("Texts in %1 that are cut to %2 tokens: %3 of %4.")
                             .with(request.path.filename(), limit, cut, samples.size()));
    }
    return std::make_unique<TextDataset>(request.path, std::move(samples), request.inputSpec,
                                         std::move(labels));
}

} // namespace bitpress
