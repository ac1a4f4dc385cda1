#pragma once

#include "engine/core/files.h"
#include "engine/core/tensor.h"

namespace bitpress {

struct SpaceEntry {
    /// A key that the framework's code works out, "${cameras:LEFT}", is given as "left".
    std::string key;
    /// As the framework calls it: "RGBCamera", "PositionAction".
    std::string kind;
    /// Of one sample: [horizon, height, width] for a camera, and [horizon, dimensions] otherwise.
    Shape shape;
};

/// What the files of a policy's training run say of it.
struct TrainingRun {
    std::vector<SpaceEntry> observations;
    std::vector<SpaceEntry> actions;
    std::string algorithm;
    /// Where the training data was; it may be on another machine.
    fs::path store;
    /// File names; none for a bundle's folder.
    std::vector<std::string> checkpoints;
    /// The classes outside the framework that its configuration builds.
    std::vector<std::string> foreignCode;
};

/// "agentview_rgb (RGBCamera) [1, 64, 64], …"
std::string describe(const std::vector<SpaceEntry>& space);

} // namespace bitpress
