#pragma once

#include "engine/calibration/layer_moments.h"
#include "engine/data/samples.h"
#include "engine/runtime/stepper.h"

namespace bitpress {

/// Runs the calibration batches through the float model in lockstep, one layer at a time, so that
/// only the values that are live at the current layer are in memory.
///
/// Layers see float inputs, not the outputs of the quantized layers before them. Using those lowers
/// each layer's own error, but raises the output error of ResNets on held-out images.
class LayerStream {
public:
    /// Takes as many samples as fit the memory limit, with a note if that is not all of them. The
    /// model must outlive the stream.
    LayerStream(const Model& model, const Samples& samples, int64_t batchSize, const Job& job);

    /// Advances to a later layer, and adds a random subset of its input rows to `moments`.
    void gather(const Node& layer, LayerMoments& moments, const Job& job);

private:
    const Model& m_model;
    Stepper m_stepper;
    /// One for each batch.
    std::vector<GroundTruth> m_groundTruths;
    std::vector<int64_t> m_paddedSizes;
};

} // namespace bitpress
