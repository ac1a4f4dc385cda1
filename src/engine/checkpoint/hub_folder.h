#pragma once

// What timm and transformers would read from a model's folder, checked before they see it.

#include "engine/core/files.h"

#include <vector>

namespace bitpress {

/// Configurations, vocabularies and code, which with the weights decide the model. Throws an input
/// error if anything that the libraries read leads outside the folder.
std::vector<fs::path> smallFilesOf(const fs::path& folder);

/// The same check for a tokenizer, which may share its folder with anything.
void requireTokenizerContained(const fs::path& folder);

void requireConsentToCode(const fs::path& folder, bool trusted);

} // namespace bitpress
