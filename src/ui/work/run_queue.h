#pragma once

#include "engine/pipeline/project.h"

#include <QObject>

namespace bitpress::ui {

class Workspace;

/// Carries out the project's exports, one at a time. Stopping the work holds back those that wait.
class RunQueue : public QObject {
    Q_OBJECT

public:
    /// `runs` are those of the workspace's project.
    RunQueue(Workspace& workspace, std::vector<Run>& runs);

    /// Adds a run with the present settings, which starts as soon as nothing else is running.
    void exportBundle(const ExportOptions& options);
    /// The same, but it waits for `startQueue`.
    void queueExport(const ExportOptions& options);
    void startQueue();
    /// These take a place in the project's runs.
    void renameRun(size_t index, const std::string& name);
    void repeatRun(size_t index);
    /// Its bundle stays on the disk. A running one is not deleted.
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
