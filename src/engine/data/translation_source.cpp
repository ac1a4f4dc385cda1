#include "engine/core/text.h"
#include "engine/core/unicode.h"
#include "engine/data/text_records.h"

#include <nlohmann/json.hpp>
#include <unicode/locid.h>

#include <algorithm>
#include <ranges>

namespace bitpress {
namespace {

const std::vector<std::string> sourceTitles{"source",   "src",      "input", "inputs",   "article",
                                            "document", "dialogue", "text",  "sentence", "prompt"};
const std::vector<std::string> summaryTitles{"summary", "highlights", "abstract"};
const std::vector<std::string> referenceTitles{"reference",   "ref",    "target", "targets", "tgt",
                                               "translation", "output", "label",  "answer"};

/// Each language's code, by that code and by its English name, in lower case.
const std::map<std::string, std::string>& languageCodes()
{
    static const auto codes = [] {
        std::map<std::string, std::string> found;
        for (const auto* code = icu::Locale::getISOLanguages(); *code != nullptr; ++code) {
            icu::UnicodeString name;
            std::string english;
            icu::Locale(*code)
                .getDisplayLanguage(icu::Locale::getEnglish(), name)
                .toUTF8String(english);
            if (std::string_view(*code).size() == 2) {
                found.insert({{*code, *code}, {toLower(english), *code}});
            }
        }
        found.erase("id"); // far more often a column of numbers than Indonesian
        return found;
    }();
    return codes;
}

/// Empty if the title names no language.
std::string languageOf(const std::string& title)
{
    const auto found = languageCodes().find(toLower(trimmed(title)));
    return found != languageCodes().end() ? found->second : "";
}

/// The datasets library keeps a pair as {"translation": {"de": …, "en": …}}.
void spreadLanguages(Records& records)
{
    const std::optional<size_t> column = records.columnTitled({"translation"});
    for (TableRow& row : records.rows) {
        const Json pair = Json::parse(column ? row.cell(*column) : "", nullptr, false);
        for (auto entry = pair.begin(); pair.is_object() && entry != pair.end(); ++entry) {
            const size_t place =
                std::ranges::find(records.columns, entry.key()) - records.columns.begin();
            if (place == records.columns.size()) {
                records.columns.push_back(entry.key());
            }
            row.cells.resize(std::max(row.cells.size(), place + 1));
            row.cells[place] = entry->is_string() ? trimmed(entry->get<std::string>()) : "";
        }
    }
}

struct Sides {
    size_t source = 0;
    std::optional<size_t> reference;

    /// The name under which a card has the prefix for these columns.
    std::string taskIn(const Records& records) const
    {
        if (reference && reference == records.columnTitled(summaryTitles)) {
            return "summarization";
        }
        return "translation_" + languageOf(records.titleOf(source)) + "_to_" +
               languageOf(records.titleOf(reference));
    }
};

Sides chooseSides(const Records& records, const InputSpec& inputSpec)
{
    std::vector<size_t> languages;
    for (size_t column = 0; column < records.columns.size(); ++column) {
        if (!languageOf(records.columns[column]).empty()) {
            languages.push_back(column);
        }
    }
    const bool isPair = records.columns.size() == 2;
    Sides sides{records.columnTitled(sourceTitles).value_or(isPair ? 0 : wordiestColumn(records)),
                records.columnTitled(summaryTitles)};
    sides.reference = sides.reference ? sides.reference : records.columnTitled(referenceTitles);
    if (languages.size() == 2) {
        const auto prefixes = inputSpec.card.generation.value_or(GenerationSettings()).prefixes;
        const Sides back{languages[1], languages[0]};
        sides = {languages[0], languages[1]};
        const bool isReversed =
            !prefixes.contains(sides.taskIn(records)) && prefixes.contains(back.taskIn(records));
        sides = isReversed ? back : sides;
    } else if (isPair && !sides.reference && !looksNumeric(records.rows[0].cell(0))) {
        sides.reference = 1 - sides.source;
    } else if (isPair && !sides.reference) { // a number, and the source
        sides.source = 1;
    }
    const DataSettings& settings = inputSpec.settings;
    if (!settings.textColumn.empty()) {
        const size_t chosen = records.chosenColumn(settings.textColumn).value_or(sides.source);
        sides = {chosen, sides.reference == chosen ? sides.source : sides.reference};
    }
    if (!settings.labelColumn.empty()) {
        sides.reference = records.chosenColumn(settings.labelColumn);
    }
    return sides;
}

/// The user's prefix, or else the model's own for this task, unless the sources have one already.
std::string choosePrefix(const Records& records, const Sides& sides, const SourceRequest& request)
{
    if (const std::string& given = request.inputSpec.settings.prefix; !given.empty()) {
        return given == DataSettings::noColumn ? "" : given + (given.ends_with(' ') ? "" : " ");
    }
    const auto prefixes = request.inputSpec.card.generation.value_or(GenerationSettings()).prefixes;
    const std::string first = records.rows[0].cell(sides.source);
    if (prefixes.empty() || std::ranges::any_of(prefixes, [&](const auto& entry) {
            return first.starts_with(trimmed(entry.second));
        })) {
        return "";
    }
    if (const auto own = prefixes.find(sides.taskIn(records)); own != prefixes.end()) {
        request.job.note(msg("Each source gets the model's prefix \"%1\".").with(own->second));
        return own->second;
    }
    request.job.warn(msg("The sources get no prefix, although the model has some, such as \"%1\". "
                         "Head the columns with their languages, or give the prefix.")
                         .with(prefixes.rbegin()->second));
    return "";
}

} // namespace

std::vector<TextSample> samplesOfTranslations(const SourceRequest& request, int64_t limit)
{
    const auto& [path, inputSpec, job, layout] = request;
    std::vector<std::string> titles{inputSpec.settings.textColumn, inputSpec.settings.labelColumn};
    for (const auto* known : {&sourceTitles, &summaryTitles, &referenceTitles}) {
        titles.insert(titles.end(), known->begin(), known->end());
    }
    std::ranges::copy(std::views::keys(languageCodes()), std::back_inserter(titles));
    Records records = readTextRecords(request, titles);
    if (records.rows.empty()) {
        return {};
    }
    spreadLanguages(records);
    const Sides sides = chooseSides(records, inputSpec);
    layout.columns = records.columns;
    layout.textColumn = records.titleOf(sides.source);
    layout.labelColumn = records.titleOf(sides.reference);
    if (records.columns.size() > 1) {
        job.note((sides.reference
                      ? msg("%1: the source is the column \"%2\", and the reference \"%3\".")
                      : msg("%1: the source is the column \"%2\", and no column is the reference."))
                     .with(path.filename(), layout.textColumn, layout.labelColumn));
    }
    const std::string prefix = choosePrefix(records, sides, request);
    dropRowsWithoutText(records, sides.source, job);
    std::vector<Text> texts;
    texts.reserve(records.rows.size());
    for (const TableRow& row : records.rows) {
        texts.push_back({prefix + composed(row.cell(sides.source))});
    }
    std::vector<TextSample> samples;
    for (Tokens& tokens : inputSpec.tokenizer->use(
             [&](Tokenizer& tokenizer) { return tokenizer.encode(texts, limit, request.job); })) {
        const TableRow& row = records.rows[samples.size()];
        const std::string reference = sides.reference ? composed(row.cell(*sides.reference)) : "";
        const Annotation annotation{.isLabelled = !reference.empty(), .texts = {reference}};
        samples.push_back({.tokens = std::move(tokens),
                           .place = row.line,
                           .text = texts[samples.size()].first,
                           .annotation = std::make_shared<Annotation>(annotation)});
    }
    return samples;
}

} // namespace bitpress
