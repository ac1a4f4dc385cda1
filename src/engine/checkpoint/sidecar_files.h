#pragma once

// Copies sidecar files into a bundle: only those that its runtime needs, and without paths from the
// author's machine.

#include "engine/core/files.h"

namespace bitpress {

/// Reduces an absolute path to its last part ("/home/ann/data/" to "data"); keeps other text.
std::string withoutFolders(const std::string& text);
/// Copies a Hugging Face JSON configuration, reducing the local paths in it to their last parts.
void copySettings(const fs::path& from, const fs::path& to);
/// Copies the settings of the model, of its generation and of its preprocessing, where present.
void copyConfigurations(const fs::path& from, const fs::path& to);
void copyTokenizer(const fs::path& from, const fs::path& to);

} // namespace bitpress
