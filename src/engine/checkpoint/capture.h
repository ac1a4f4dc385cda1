#pragma once

#include "engine/checkpoint/importer.h"
#include "engine/checkpoint/weight_sets.h"

#include <nlohmann/json.hpp>

namespace bitpress {

/// What the bridge is asked to build.
struct CaptureRequest {
    /// Names the bridge's loader.
    std::string library;
    Json arguments;
    /// With `arguments`, all that decides the result.
    std::vector<fs::path> files;
    std::optional<WeightSet> weights;
    /// Whether the user has agreed to code that may unpickle anything.
    bool runsUsersCode = false;
    /// If not, the result is never cached.
    bool isRepeatable = true;
};

/// Python runs only if the cache has no capture of the same content.
Capture capture(const CaptureRequest& request, const Job& job);

} // namespace bitpress
