#pragma once

#include "engine/pipeline/previewed_calibration.h"
#include "ui/work/jobs.h"

#include <QTimer>

namespace bitpress::ui {

class Workspace;

/// The open model's calibration, and the simulated results that it gives for the present plan.
class Previews : public QObject {
    Q_OBJECT

public:
    explicit Previews(Workspace& workspace);

    /// Null until a calibration has ended.
    const std::shared_ptr<const Calibration>& calibration() const { return m_calibration; }
    bool isCalibrated() const { return m_calibration != nullptr; }
    /// The latest statistics, even of an unfinished calibration; null before the first batch.
    std::shared_ptr<const Statistics> statistics() const;
    const Preview& preview() const { return m_preview; }

    void calibrate();
    enum class Effort { OnlyIfKept, Any };
    /// Fills the plots once the present job has succeeded, in a way that any other work interrupts.
    void calibrateAside(Effort effort) { m_aside = effort; }
    /// Takes a calibration that other work has made, so that the plots and the export can use it.
    void adopt(std::shared_ptr<const SampleSets> samples,
               std::shared_ptr<const Calibration> calibration);
    void dropCalibration();
    /// For a plan change that keeps the calibration valid. Measures again after a short delay.
    void dropPreview();

signals:
    void previewChanged();
    void statisticsChanged();
    void calibrationDropped();

private:
    CalibrationListener listenerFor(const JobRunner::Context& context);
    void startPreview();
    void startPreviewIfOutdated();
    void startAside();

    Workspace& m_workspace;
    std::shared_ptr<const SampleSets> m_samples;
    std::shared_ptr<const Calibration> m_calibration;
    Snapshots m_snapshots;
    Preview m_preview;
    /// The plan has changed since the preview was last started.
    bool m_isOutdated = false;
    std::optional<Effort> m_aside;
    QTimer m_delay;
};

} // namespace bitpress::ui
