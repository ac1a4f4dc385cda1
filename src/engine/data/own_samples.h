#pragma once

#include "engine/data/samples.h"

namespace bitpress {

/// Whether the model can write its own samples: it generates from text, and has a tokenizer.
bool canWriteOwnSamples(const InputSpec& inputSpec);

/// The teacher's answers to Bitpress's own prompts. Those for calibration and for evaluation have
/// no prompt in common. The same seed gives the same samples.
Samples writeOwnSamples(const InputSpec& inputSpec, bool forCalibration, uint64_t seed,
                        const Job& job);

} // namespace bitpress
