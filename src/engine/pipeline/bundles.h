#pragma once

#include "engine/core/error.h"
#include "engine/export/report.h"
#include "engine/formats/manifest.h"
#include "engine/formats/model_card.h"
#include "engine/python/device.h"
#include "engine/runtime/deployment.h"

namespace bitpress {

/// A bundle on disk.
struct Bundle {
    fs::path folder;
    Manifest manifest;
    const Backend* backend = nullptr;
    /// Both are unset for a bundle that another tool wrote.
    std::optional<Report> report;
    std::optional<ModelCard> card;

    fs::path artifact() const { return folder / manifest.modelFile; }
};

Bundle openBundle(const fs::path& folder);
/// The error for a bundle without a report, which only "compare" can use.
Error onlyForComparison(const fs::path& folder);

/// Loading another tool's bundle may unpickle it in Python, which needs `trustCode`.
Deployment deployBundle(const Bundle& bundle, bool trustCode, const Job& job);

/// Checks every file's digest, then runs the model on the probe. Needs nothing but the bundle.
/// Throws a work error if either check does not hold.
Verification verifyBundle(const fs::path& folder, const Job& job = {},
                          const std::optional<Device>& device = {});

} // namespace bitpress
