#pragma once

// Sentences that are split into words, with a tag for each.

#include "engine/data/records.h"
#include "engine/data/sources.h"
#include "engine/data/text_dataset.h"

namespace bitpress {

/// A CoNLL file, which has a word and its tag on each line, as a row for each sentence with the
/// columns "tokens" and "tags". Nothing if the file is another kind of table.
std::optional<Records> readConll(const fs::path& path, const std::string& encoding);

/// The items of a JSON list, or else the cell's words.
std::vector<std::string> listOrWordsIn(const std::string& cell);

/// Gives each word's first token the word's tag, and the other tokens `ignoredLabel`.
void tagTokens(std::vector<TextSample>& samples, const std::vector<Text>& texts,
               const Records& records, size_t column, const SourceRequest& request);

} // namespace bitpress
