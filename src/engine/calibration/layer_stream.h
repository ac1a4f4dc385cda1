#pragma once

#include "engine/calibration/layer_moments.h"
#include "engine/calibration/layer_rows.h"
#include "engine/data/samples.h"
#include "engine/runtime/stepper.h"

namespace bitpress {

/// Runs the calibration batches through the float model in lockstep, one layer at a time, so that
/// only the values that are live at the current layer are in memory.
class LayerStream {
public:
    struct Extent {
        int64_t batchSize = 0;
        /// Samples beyond these join only once a layer lacks rows, as those after a pool do.
        int64_t firstSamples = std::numeric_limits<int64_t>::max();
        /// More rows improve the Hessian less and less, and each costs width² operations.
        int64_t rowsForEachColumn = 8;
    };

    /// Takes as many samples as fit the memory limit, with a note if that is not all of the first.
    /// The model must outlive the stream.
    LayerStream(const Model& model, Samples samples, const Extent& extent, const Job& job);

    /// Advances to a later layer, and adds a random subset of its input rows to `moments`.
    void gather(const Node& layer, LayerMoments& moments, const Job& job);
    /// Like `gather`, and visits each batch's rows together with the same rows of the same layer in
    /// `other`, whose samples must be the same. Both are [groups, rows, width].
    void gatherWith(LayerStream& other, const Node& layer,
                    const std::function<void(const Tensor& own, const Tensor& others)>& visit,
                    const Job& job);

private:
    struct Started {
        GroundTruth groundTruth;
        int64_t paddedSize = 0;
    };

    using Visit = std::function<void(size_t batch, const LayerRows&, const std::vector<int64_t>&)>;

    /// How many batches fit the memory limit from that layer on.
    int64_t roomAt(const std::string& layer) const;
    LayerRows rowsOf(size_t batch, const Node& layer, const Job& job);
    void sampleRows(const Node& layer, const Job& job, const Visit& visit);

    const Model& m_model;
    Samples m_samples;
    Extent m_extent;
    Stepper m_stepper;
    /// By layer id, the most that one batch holds from there on.
    std::map<std::string, int64_t> m_peakBytes;
    std::vector<Started> m_batches;
};

} // namespace bitpress
