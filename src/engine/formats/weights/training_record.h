#pragma once

// The keys under which Lightning, timm and the usual training scripts note their progress.

#include "engine/formats/weights/pickle.h"
#include "engine/formats/weights/weights_file.h"

namespace bitpress {

/// The value of a tensor with one element; nothing for anything else.
using ScalarReader = std::function<std::optional<double>(const pickle::Value&)>;

TrainingRecord readTrainingRecord(const pickle::Value& checkpoint, const ScalarReader& readScalar);

/// Empty if the checkpoint does not say.
std::string recordedArchitecture(const pickle::Value& checkpoint);

} // namespace bitpress
