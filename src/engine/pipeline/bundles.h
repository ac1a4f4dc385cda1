#pragma once

#include "engine/export/report.h"
#include "engine/formats/model_card.h"

namespace bitpress {

/// A bundle as it lies on disk.
struct Bundle {
    fs::path folder;
    Manifest manifest;
    Report report;
    ModelCard card;

    fs::path artifact() const { return folder / manifest.modelFile; }
};

Bundle openBundle(const fs::path& folder);

/// Checks every file's digest, then runs the model on the probe. Needs nothing but the bundle.
/// Throws a work error if either check does not hold.
Verification verifyBundle(const fs::path& folder, const Job& job = {});

} // namespace bitpress
