#pragma once

#include "engine/checkpoint/importer.h"
#include "engine/checkpoint/weight_sets.h"

#include <nlohmann/json.hpp>

namespace bitpress {

/// A request for the bridge to build a model and export it with torch.export.
struct CaptureRequest {
    /// Selects the bridge's loader, LIBRARY_loader.py.
    std::string library;
    Json arguments;
    /// The files that determine the result; with `arguments`, they form the cache key.
    std::vector<fs::path> files;
    std::optional<WeightSet> weights;
    /// Whether the user trusts the model's code; if not, torch.load is limited to weights.
    bool runsUsersCode = false;
    /// If false, the result is never cached.
    bool isRepeatable = true;
};

/// Exports the model through the bridge, unless the cache has a capture of the same content.
Capture capture(const CaptureRequest& request, const Job& job);

} // namespace bitpress
