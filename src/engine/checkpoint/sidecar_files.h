#pragma once

// What a bundle takes over from its source: only what its runtime needs, and nothing that tells of
// the author's machine.

#include "engine/core/files.h"

namespace bitpress {

/// "data" for "/home/ann/data/"; any other text as it is.
std::string withoutFolders(const std::string& text);
/// Hugging Face's libraries note where they loaded things from, and never read that again.
void copySettings(const fs::path& from, const fs::path& to);
void copyTokenizer(const fs::path& from, const fs::path& to);

} // namespace bitpress
