#pragma once

#include "engine/pipeline/calibrate.h"

namespace bitpress {

/// A calibration's statistics in the cache folder, where the window and the command line both find
/// them. They are found by the content of the graph, the weights and the samples.
class KeptCalibration {
public:
    KeptCalibration(const SourceModel& sourceModel, const Plan& plan, const Samples& samples,
                    const Job& job);

    bool exists() const;
    /// Empty if there is no file, or a damaged one.
    Snapshots read() const;
    /// A failure is a note, since the work can go on.
    void write(const Snapshots& snapshots, const Job& job) const;

private:
    /// Empty if this calibration is not kept.
    fs::path m_path;
};

} // namespace bitpress
