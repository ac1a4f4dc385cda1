#pragma once

#include "engine/core/json.h"
#include "engine/formats/generation_settings.h"
#include "engine/formats/gguf.h"

namespace bitpress {

/// Adds the folder's tokenizer and chat template to a file whose embedding has `size` rows. Throws
/// an input error if llama.cpp has no such tokenizer.
void addVocabulary(Gguf& file, const fs::path& folder, int64_t size, const Json& configuration,
                   const TokenIds& endTokens);

} // namespace bitpress
