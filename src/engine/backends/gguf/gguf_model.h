#pragma once

#include "engine/formats/generation_settings.h"
#include "engine/formats/gguf.h"
#include "engine/plan/plan.h"

namespace bitpress {

/// `model` is in float, or converted by the plan. The result shares its weights. Throws an input
/// error if llama.cpp would not compute what the model does.
Gguf ggufOf(const Model& model, const Plan& plan, const TokenIds& endTokens);

} // namespace bitpress
