#pragma once

// Reads a policy's description from a VersatIL run's files. Nothing here runs code.

#include "engine/checkpoint/training_run.h"

namespace bitpress {

constexpr const char* versatilConfigFile = "config.yaml";
constexpr const char* normalizerFile = "normalizer.pt";

TrainingRun readVersatilRun(const fs::path& folder);

/// Throws unless `trusted`, since building from a run's configuration runs the code that it names.
void requireConsentToRun(const fs::path& folder, bool trusted);

} // namespace bitpress
