#pragma once

// What the sources of texts, chats and translations share.

#include "engine/data/records.h"
#include "engine/data/sources.h"
#include "engine/data/text_dataset.h"

namespace bitpress {

/// A .txt file is a table only if nearly all of its lines have a tab between two cells.
bool isPlainText(const fs::path& path, const DataSettings& settings);
/// Reads a table, JSON, CoNLL or a text on each line. See `Records::fromTable` for `knownTitles`.
Records readTextRecords(const SourceRequest& request, const std::vector<std::string>& knownTitles);
size_t wordiestColumn(const Records& records);
/// Warns of the rows that it drops.
void dropRowsWithoutText(Records& records, size_t column, const Job& job);

bool holdsChats(const Records& records);
/// A list of {"role", "content"} from JSON in OpenAI's or ShareGPT's form. `where` names it.
Json readChat(const std::string& text, const Message& where);
/// A long chat is cut into consecutive windows of `limit` tokens.
std::vector<TextSample> samplesOfChats(const Records& records, const SourceRequest& request,
                                       int64_t limit);
std::vector<TextSample> samplesOfTranslations(const SourceRequest& request, int64_t limit);

} // namespace bitpress
