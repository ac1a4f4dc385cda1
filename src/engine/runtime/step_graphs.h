#pragma once

#include "engine/graph/cache.h"

namespace bitpress {

/// The graphs that decode a step at a time. They share the whole model's weights.
struct StepGraphs {
    /// Takes new tokens and the cache, which may be empty, and gives scores and the longer cache.
    Model step;
    std::optional<Model> encoder;
    /// Takes the first tokens and the encoder's output, and gives scores and the whole cache.
    std::optional<Model> firstStep;
};

/// Which graph turns an encoder's output into the keys and values that the decoder attends to.
enum class EncoderCache { FromEncoder, FromFirstStep };

/// Cuts a model at its marks. Throws std::invalid_argument if a value bypasses them.
StepGraphs stepGraphsOf(const Model& model, EncoderCache encoderCache);

/// The same function without the marks, for a format that has no cache.
Model withoutCache(Model model);

} // namespace bitpress
