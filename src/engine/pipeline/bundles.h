#pragma once

#include "engine/core/error.h"
#include "engine/export/report.h"
#include "engine/formats/manifest.h"
#include "engine/formats/model_card.h"
#include "engine/runtime/deployment.h"

namespace bitpress {

/// A bundle as it lies on disk.
struct Bundle {
    fs::path folder;
    Manifest manifest;
    const Backend* backend = nullptr;
    /// A bundle that another tool wrote has neither.
    std::optional<Report> report;
    std::optional<ModelCard> card;

    fs::path artifact() const { return folder / manifest.modelFile; }
};

Bundle openBundle(const fs::path& folder);
/// For a bundle without a report.
Error onlyForComparison(const fs::path& folder);

/// Another tool's may need consent, to be unpickled in Python.
Deployment deployBundle(const Bundle& bundle, bool trustCode, const Job& job);

/// Checks every file's digest, then runs the model on the probe. Needs nothing but the bundle.
/// Throws a work error if either check does not hold.
Verification verifyBundle(const fs::path& folder, const Job& job = {});

} // namespace bitpress
