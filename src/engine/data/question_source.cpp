#include "engine/core/text.h"
#include "engine/data/records.h"
#include "engine/data/sources.h"
#include "engine/data/text_dataset.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace bitpress {
namespace {

/// Flattens SQuAD's articles and paragraphs into a row for each question, numbered from 1.
Records recordsOfSquad(const Json& document, const fs::path& path)
{
    Records records{path, {"question", "context", "answers"}, true};
    try {
        for (const Json& article : document.at("data")) {
            for (const Json& paragraph : article.at("paragraphs")) {
                for (const Json& asked : paragraph.at("qas")) {
                    const std::vector<std::string> cells{
                        asked.at("question"), paragraph.at("context"),
                        asked.contains("answers") ? asked["answers"].dump() : ""};
                    records.rows.push_back({static_cast<int>(records.rows.size()) + 1, cells});
                }
            }
        }
    } catch (const Json::exception& error) {
        throw inputError(
            msg("%1 is not in SQuAD's format, at question %2.").with(path, records.rows.size() + 1),
            msg("Each entry of \"data\" needs \"paragraphs\", each with a \"context\" and "
                "\"qas\"."),
            error.what());
    }
    return records;
}

Records readQuestions(const SourceRequest& request)
{
    const fs::path& path = request.path;
    const std::string& encoding = request.inputSpec.settings.encoding;
    if (extensionOf(path).find("json") == std::string::npos) {
        return Records::fromTable(path, readRows(path, encoding, request.job),
                                  {"question", "context"});
    }
    const std::string text = readTextFile(path, encoding);
    checkJsonLimits(text, path.string());
    const Json document = Json::parse(text, nullptr, /*allow_exceptions=*/false);
    return document.contains("data") ? recordsOfSquad(document, path)
                                     : Records::fromJson(path, encoding);
}

/// Reads SQuAD's list of objects, the datasets library's object of lists, or one plain answer.
std::vector<std::string> answersIn(const std::string& cell)
{
    checkJsonLimits(cell, "answers");
    Json given = Json::parse(cell, nullptr, /*allow_exceptions=*/false);
    given = given.contains("text") ? Json(given["text"]) : given;
    if (!given.is_array()) {
        return cell.empty() ? std::vector<std::string>() : std::vector{cell};
    }
    std::vector<std::string> answers;
    for (const Json& entry : given) {
        const Json& text = entry.contains("text") ? entry["text"] : entry;
        answers.push_back(text.is_string() ? text.get<std::string>() : text.dump());
    }
    return answers;
}

/// The question, and the part of the passage that the window covers.
std::string textOfWindow(const Text& pair, const std::vector<TextSpan>& spans)
{
    const auto first = std::ranges::find_if(spans, &TextSpan::end);
    const int32_t start = first == spans.end() ? 0 : first->start;
    const int32_t end = std::ranges::max(spans, {}, &TextSpan::end).end;
    return pair.first + "\n" + pair.second.value_or("").substr(start, end - start);
}

} // namespace

std::unique_ptr<Dataset> openQuestions(const SourceRequest& request)
{
    const auto& [path, inputSpec, job, layout] = request;
    const int64_t limit = TextDataset::lengthLimit(inputSpec);
    const Records records = readQuestions(request);
    const auto columnOf = [&](const std::string& chosen, const std::vector<std::string>& titles) {
        return chosen.empty() ? records.columnTitled(titles) : records.chosenColumn(chosen);
    };
    const auto question = columnOf(inputSpec.settings.textColumn, {"question", "query"});
    const auto passage = columnOf(inputSpec.settings.pairColumn, {"context", "passage", "text"});
    const auto label = columnOf(inputSpec.settings.labelColumn, {"answers", "answer", "label"});
    layout = {records.columns, records.titleOf(question), records.titleOf(passage),
              records.titleOf(label)};
    if (!question || !passage) {
        throw inputError(msg("%1 lacks the questions or their passages.").with(path),
                         whatToGive(inputSpec));
    }
    std::vector<Text> pairs;
    std::vector<std::vector<std::string>> answers;
    for (const TableRow& row : records.rows) {
        pairs.push_back({trimmed(row.cell(*question)), row.cell(*passage)});
        answers.push_back(answersIn(label ? row.cell(*label) : ""));
    }
    const auto unanswered = std::ranges::count_if(answers, &std::vector<std::string>::empty);
    std::vector<TextSample> samples;
    int64_t cut = 0;
    size_t row = 0;
    for (std::vector<Tokens>& windows :
         Tokenizer(inputSpec.sidecars).encodePassages(pairs, limit, job)) {
        const auto annotation = std::make_shared<Annotation>();
        annotation->isLabelled = unanswered < std::ssize(answers);
        annotation->mayAbstain = annotation->isLabelled && unanswered > 0;
        annotation->texts = answers[row].empty() ? std::vector<std::string>{""} : answers[row];
        annotation->passage = pairs[row].second.value_or("");
        cut += windows.at(0).cut ? 1 : 0;
        Part part{std::ssize(samples), 0, std::ssize(windows)};
        for (Tokens& tokens : windows) {
            const std::string text = textOfWindow(pairs[row], tokens.spans);
            samples.push_back(
                {std::move(tokens), {}, records.rows[row].line, text, part, annotation});
            ++part.index;
        }
        ++row;
    }
    if (cut > 0) {
        job.warn(msg("Questions in %1 that are cut to %2 tokens: %3 of %4.")
                     .with(path.filename(), limit / 2, cut, pairs.size()));
    }
    if (samples.size() > pairs.size()) {
        job.note(
            msg("Long passages are read in overlapping windows of %1 tokens, so the %2 questions "
                "of %3 make %4 samples.")
                .with(limit, pairs.size(), path.filename(), samples.size()));
    }
    return std::make_unique<TextDataset>(path, std::move(samples), inputSpec);
}

} // namespace bitpress
