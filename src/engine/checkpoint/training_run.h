#pragma once

#include "engine/core/files.h"
#include "engine/core/tensor.h"

namespace bitpress {

struct SpaceEntry {
    /// An interpolated key such as "${cameras:LEFT}" appears here as "left".
    std::string key;
    /// The framework's name for the entry's type: "RGBCamera", "PositionAction".
    std::string kind;
    /// One sample's shape: [horizon, height, width] for a camera, else [horizon, dimensions].
    Shape shape;
};

/// A policy's training run, as its configuration files describe it.
struct TrainingRun {
    std::vector<SpaceEntry> observations;
    std::vector<SpaceEntry> actions;
    std::string algorithm;
    /// Where the training data was; it may be on another machine.
    fs::path store;
    /// The checkpoints' file names; empty for a bundle's folder.
    std::vector<std::string> checkpoints;
    /// The classes outside the framework that its configuration builds.
    std::vector<std::string> foreignCode;
};

/// "agentview_rgb (RGBCamera) [1, 64, 64], …"
std::string describe(const std::vector<SpaceEntry>& space);

} // namespace bitpress
