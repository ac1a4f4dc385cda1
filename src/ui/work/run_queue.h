#pragma once

#include "engine/pipeline/project.h"

#include <QObject>

namespace bitpress::ui {

class Workspace;

/// Runs the project's exports, one at a time. Stopping a job returns queued runs to `Waiting`.
class RunQueue : public QObject {
    Q_OBJECT

public:
    /// `runs` are those of the workspace's project.
    RunQueue(Workspace& workspace, std::vector<Run>& runs);

    /// Adds a run with the present settings, which starts as soon as nothing else is running.
    void exportBundle(const ExportOptions& options);
    /// Adds a run with the present settings, which waits for `startQueue`.
    void queueExport(const ExportOptions& options);
    void startQueue();
    /// `index` is a position in the project's runs.
    void renameRun(size_t index, const std::string& name);
    void repeatRun(size_t index);
    /// Leaves the run's bundle on the disk. Does nothing for a running export.
    void deleteRun(size_t index);
    /// Stops the work, and marks the running export as stopped without waiting for it.
    void stopAtOnce();

signals:
    void runsChanged();
    /// Something that the project's file stores has changed.
    void edited();
    void runEnded(const bitpress::Run& run);
    void bundleWritten();

private:
    void startNextRun();
    void holdBack();
    void endRun(Run::State state, const Message& failure = {});
    void announceRuns();

    Workspace& m_workspace;
    std::vector<Run>& m_runs;
};

} // namespace bitpress::ui
