#pragma once

// One function for each kind of weights file; weights_file.cpp chooses among them.

#include "engine/formats/weights/weights_file.h"

namespace bitpress {

WeightsFile readSafetensors(const fs::path& path, const Storage& bytes);
WeightsFile readTorchZip(const fs::path& path, const Job& job);
WeightsFile readLegacyTorch(const fs::path& path, const Storage& bytes);
WeightsFile readOnnxWeights(const fs::path& path);

} // namespace bitpress
