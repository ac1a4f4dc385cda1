#pragma once

#include "engine/checkpoint/kinds.h"
#include "engine/formats/weights/weights_file.h"

namespace bitpress {

/// One model's weights in a file that may hold several, and an optimizer's state besides.
struct WeightSet {
    /// The set's key path in the file: "state_dict", "state_dict.model_ema", or "" for the root.
    std::string name;
    /// Whether its name says that it is a moving average (EMA) of the trained weights.
    bool averaged = false;
    /// Their names are relative to the set's `name`.
    std::vector<StoredTensor> tensors;
};

/// The file's weight sets, likeliest first: non-averaged before averaged, then by falling size.
std::vector<WeightSet> weightSetsOf(const WeightsFile& file);

/// `wanted` is "" for the likeliest set, "ema" for the averaged one, or a prefix of weight names.
WeightSet chooseWeightSet(const WeightsFile& file, const std::string& wanted, const Job& job);

/// Tied weights count once, and a batch norm's running statistics not at all.
int64_t countParameters(const std::vector<StoredTensor>& tensors);
bool isParameter(const StoredTensor& tensor);

CheckpointKind kindOf(const WeightsFile& file);

/// Warns if Python would run something on loading the file.
void warnOfNamedCode(const WeightsFile& file, const Job& job);

} // namespace bitpress
