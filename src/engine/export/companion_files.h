#pragma once

// What a bundle takes over from its source: only what its runtime needs, and nothing that tells of
// the author's machine.

#include "engine/checkpoint/checkpoint.h"

namespace bitpress {

/// A policy's configuration, normalizer and tokenizer, or a text model's tokenizer.
void copyCompanions(const Checkpoint& checkpoint, bool takesText, const fs::path& bundle);
/// The configuration and the tokenizer, side by side as textforge reads them.
void copyServingFiles(const Checkpoint& checkpoint, const fs::path& bundle);

} // namespace bitpress
