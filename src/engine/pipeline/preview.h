#pragma once

#include "engine/analysis/layer_errors.h"
#include "engine/analysis/range_drift.h"
#include "engine/metrics/verdict.h"
#include "engine/pipeline/calibrate.h"

namespace bitpress {

class Runner;

/// The model's quality if calibration had stopped after `calibrationSamples`.
struct PreviewPoint {
    int64_t calibrationSamples = 0;
    Quality quality;
    Losses losses;
};

/// Results of the simulated quantized model, measured on the evaluation samples.
struct Preview {
    /// All are measured on the same first samples, and the last goes on to the others.
    std::vector<PreviewPoint> points;
    /// For the last point, in the order that the layers run.
    std::vector<LayerError> layerErrors;
    int64_t layerErrorSamples = 0;
    /// For the last point; see `Prepared`.
    std::set<std::string> balancedValues;
    std::optional<RangeDrift> drift;
    /// The plan has slow repairs, which the last point does not show yet.
    bool lacksSlowRepairs = false;
};

/// Measures a plan at several snapshots of a calibration: each on a few evaluation samples, to
/// keep pace with the calibration, and then the last on all of them.
class PreviewMeter {
public:
    PreviewMeter(std::shared_ptr<const SourceModel> sourceModel, Plan plan, Samples evaluation);

    /// Caps the float model's time on the first round, which sets how many samples new points use.
    void shortenFirstRound(double seconds);
    /// Replaces any earlier point with the same number of calibration samples.
    void addPoint(std::shared_ptr<const Statistics> statistics, const Job& job,
                  Refinement refinement = {});
    /// Measures the last point on the rest of the samples, in rounds, calling `onRound` after each.
    /// The other points take part in the first.
    void measureRemainingSamples(const Job& job, const std::function<void()>& onRound);
    Preview preview() const;

private:
    struct ReferenceBatch {
        Batch batch;
        std::vector<Tensor> outputs;
    };

    struct Point {
        std::shared_ptr<const Statistics> statistics;
        Refinement refinement;
        LossMeter meter;
    };

    ReferenceBatch nextReference(Runner& reference, const Job& job);
    /// Runs the float model on the next samples for about `seconds`, or until `samples` have been
    /// used in all, and on at least one batch.
    std::vector<ReferenceBatch> runReference(Runner& reference, double seconds, int64_t samples,
                                             const Job& job);
    void measure(Point& point, Runner& simulation, const std::vector<ReferenceBatch>& batches,
                 const Job& job) const;

    std::shared_ptr<const SourceModel> m_sourceModel;
    Plan m_plan;
    Samples m_evaluation;
    double m_firstRoundSeconds;
    int64_t m_samplesUsed = 0;
    std::vector<ReferenceBatch> m_firstBatches;
    std::vector<Point> m_points;
    std::vector<LayerError> m_layerErrors;
    std::set<std::string> m_balancedValues;
    std::optional<RangeDrift> m_drift;
};

} // namespace bitpress
