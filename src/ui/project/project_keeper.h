#pragma once

#include "ui/workspace.h"

#include <QLockFile>

namespace bitpress::ui {

/// Autosaves the workspace's project to its file, or to `unsavedFolder()` until it has a name. A
/// lock file keeps two windows from saving over each other.
class ProjectKeeper : public QObject {
    Q_OBJECT

public:
    /// Dialogs appear over `window`.
    ProjectKeeper(Workspace& workspace, QWidget* window);

    /// Empty until the project has samples, runs or a changed recipe to save.
    const QString& file() const { return m_file; }
    /// Asks for files that have moved, and for consent to code that the project names.
    void open(const QString& file);
    void saveAs(const QString& file);
    /// Saves pending changes at once.
    void flush();
    /// A final `flush` before closing. On failure, tries to save a copy in `unsavedFolder()`, and
    /// returns an error that says whether the copy was saved.
    std::optional<Error> flushOrKeepCopy();

signals:
    void fileChanged();
    void failed(const bitpress::Error& error);

private:
    void adopt(const QString& file, std::unique_ptr<QLockFile> lock);
    void openChecked(const QString& file, const Project& project);
    bool isWorthKeeping() const;
    void saveChanges();
    QString saveAmongUnsaved() const;
    void guarded(const std::function<void()>& work);

    Workspace& m_workspace;
    QWidget* m_window;
    QString m_file;
    std::unique_ptr<QLockFile> m_lock;
    bool m_changed = false;
    QTimer m_delay;
};

} // namespace bitpress::ui
