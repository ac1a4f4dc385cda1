#pragma once

#include "engine/core/tensor.h"
#include "engine/formats/model_card.h"

namespace bitpress {

/// Whisper's input, float32 [1, bands, frames], for a clip that is padded with silence to fill it.
Tensor logMelSpectrogram(std::vector<float> sound, const AudioPreprocessing& audio, int64_t bands,
                         int64_t frames);

} // namespace bitpress
