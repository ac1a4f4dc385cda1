#pragma once

#include "engine/core/files.h"

namespace bitpress {

/// Copies a policy's normalizer, tokenizers and configuration (less paths, user names and secrets).
void copyPolicyFiles(const fs::path& run, const fs::path& bundle);

} // namespace bitpress
