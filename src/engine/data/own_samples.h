#pragma once

#include "engine/data/samples.h"

namespace bitpress {

/// Whether the model can write its own samples: it generates from text, and has a tokenizer.
bool canWriteOwnSamples(const InputSpec& inputSpec);

/// The teacher's answers to Bitpress's own prompts. Those for calibration and for evaluation have
/// no prompt in common. The same seed gives the same samples.
Samples writeOwnSamples(const InputSpec& inputSpec, bool forCalibration, int64_t most,
                        uint64_t seed, const Job& job);

/// About `tokens` more of a language model's own writing, to learn from. Half of the texts answer
/// the prompts for calibration, and half go on from the first tokens of `given`.
Samples writeMoreSamples(const Samples& given, int64_t tokens, uint64_t seed, const Job& job);

} // namespace bitpress
