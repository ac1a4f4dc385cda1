#pragma once

#include "engine/core/files.h"

#include <vector>

namespace bitpress {

/// Whether the name ends as a WAV, FLAC, MP3, Ogg or Opus file's does.
bool hasSoundEnding(const fs::path& path);

/// Throws an input error if the file is not a clip, or is cut off.
double secondsOfClip(const fs::path& path);

/// A stretch of a clip, with its channels averaged, at `sampleRate` hertz.
std::vector<float> readClip(const fs::path& path, double fromSeconds, double toSeconds,
                            int64_t sampleRate);

} // namespace bitpress
