#pragma once

// Runtimes draw different numbers from equal seeds. So that they can be compared, a model's random
// operators are "lifted": replaced by extra inputs, whose noise is supplied with the samples.

#include "engine/graph/model.h"

namespace bitpress {

enum class NoiseKind { Normal, Uniform };

/// The distribution of a lifted input, from its name ("normal_noise_0"); nullopt for other inputs.
std::optional<NoiseKind> noiseKindOf(const std::string& inputName);

bool hasNoiseToLift(const Model& model);

/// Turns randn and rand into inputs where each size is fixed or an input's. Value names are kept.
Model withNoiseLifted(Model model);

} // namespace bitpress
