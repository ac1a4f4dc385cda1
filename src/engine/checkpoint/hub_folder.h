#pragma once

// Safety checks on the files that timm and transformers would read from a model's folder.

#include "engine/core/files.h"

#include <vector>

namespace bitpress {

/// The folder's configurations, vocabularies and code, which with the weights determine the model.
/// Throws an input error if anything that the libraries read leads outside the folder.
std::vector<fs::path> smallFilesOf(const fs::path& folder);

/// Throws if a tokenizer file leads outside the folder. Unrelated files there are not checked.
void requireTokenizerContained(const fs::path& folder);

void requireConsentToCode(const fs::path& folder, bool trusted);

} // namespace bitpress
