#pragma once

// What a VersatIL run's files say of its policy. Nothing here runs code.

#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/core/tensor.h"

namespace bitpress {

constexpr const char* versatilConfigFile = "config.yaml";
constexpr const char* normalizerFile = "normalizer.pt";

struct SpaceEntry {
    /// A key that VersatIL's code works out, "${cameras:LEFT}", is given as "left".
    std::string key;
    /// As VersatIL calls it: "RGBCamera", "PositionAction".
    std::string kind;
    /// Of one sample: [horizon, height, width] for a camera, and [horizon, dimensions] otherwise.
    Shape shape;
};

struct VersatilRun {
    std::vector<SpaceEntry> observations;
    std::vector<SpaceEntry> actions;
    std::string algorithm;
    /// Where the training data was; it may be on another machine.
    fs::path store;
    /// File names; none for a bundle's folder.
    std::vector<std::string> checkpoints;
    /// The classes outside VersatIL that its configuration builds.
    std::vector<std::string> foreignCode;

    static VersatilRun read(const fs::path& folder);
};

/// "agentview_rgb (RGBCamera) [1, 64, 64], …"
std::string describe(const std::vector<SpaceEntry>& space);

/// Building anything from a run's configuration runs the code that it names.
void requireConsentToRun(const fs::path& folder, bool trusted);

} // namespace bitpress
