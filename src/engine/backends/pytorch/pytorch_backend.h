#pragma once

#include "engine/plan/backend.h"
#include "engine/runtime/deployment.h"

namespace bitpress {

/// A .pt2 runs in Bitpress's own interpreter, which simulates int8, until it is compiled.
const Backend* pytorchBackend();

/// Loads a model into Bitpress's own interpreter.
Deployment deploy(const Model& model);

} // namespace bitpress
