#pragma once

#include "engine/calibration/layer_moments.h"
#include "engine/data/samples.h"
#include "engine/runtime/stepper.h"

namespace bitpress {

/// The calibration samples on their way through the float model. All of them wait before the same
/// layer, so only the values that are alive there are in memory.
///
/// Layers are not fitted to what the compressed layers before them give. That lowers each layer's
/// own error, but raised the outputs' error of ResNets on new photos.
class LayerStream {
public:
    /// Takes as many of the samples as fit its memory, and says so if that is not all. The model
    /// must outlive it.
    LayerStream(const Model& model, const Samples& samples, int64_t batchSize, const Job& job);

    /// Goes on to a later layer, and adds a choice of its rows to `moments`.
    void gather(const Node& layer, LayerMoments& moments, const Job& job);

private:
    const Model& m_model;
    Stepper m_stepper;
    /// One for each batch.
    std::vector<GroundTruth> m_groundTruths;
    std::vector<int64_t> m_paddedSizes;
};

} // namespace bitpress
