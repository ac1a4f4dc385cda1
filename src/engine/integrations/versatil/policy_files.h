#pragma once

#include "engine/core/files.h"

namespace bitpress {

/// A policy's configuration, normalizer and tokenizers, without paths, user names and secrets.
void copyPolicyFiles(const fs::path& run, const fs::path& bundle);

} // namespace bitpress
