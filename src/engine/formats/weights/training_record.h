#pragma once

// Reads the training metadata that Lightning, timm and common scripts store in a checkpoint.

#include "engine/formats/weights/pickle.h"
#include "engine/formats/weights/weights_file.h"

namespace bitpress {

/// The value of a tensor with one element; nothing for anything else.
using ScalarReader = std::function<std::optional<double>(const pickle::Value&)>;

TrainingRecord readTrainingRecord(const pickle::Value& checkpoint, const ScalarReader& readScalar);

/// The architecture name that the checkpoint records; empty if there is none.
std::string recordedArchitecture(const pickle::Value& checkpoint);

} // namespace bitpress
