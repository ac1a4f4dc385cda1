#pragma once

// Runtimes draw different numbers from equal seeds. To give two of them the same noise, a model's
// random operators become further inputs, which come with the samples.

#include "engine/graph/model.h"

namespace bitpress {

enum class NoiseKind { Normal, Uniform };

/// Nothing unless the input has a name that `withNoiseLifted` gives: "normal_noise_0".
std::optional<NoiseKind> noiseKindOf(const std::string& inputName);

bool hasNoiseToLift(const Model& model);

/// Lifts randn and rand where their sizes are fixed or an input's. Value names stay as they are.
Model withNoiseLifted(Model model);

} // namespace bitpress
