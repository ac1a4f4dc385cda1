#pragma once

#include "ui/workspace.h"

#include <QLockFile>

namespace bitpress::ui {

/// Keeps the workspace's project on the disk: in its own file, or among the unsaved ones until it
/// has a name. A lock keeps two windows from saving over each other.
class ProjectKeeper : public QObject {
    Q_OBJECT

public:
    /// Dialogs appear over `window`.
    ProjectKeeper(Workspace& workspace, QWidget* window);

    /// Empty until there is something worth keeping.
    const QString& file() const { return m_file; }
    /// Asks for files that have moved, and for consent to code that the project names.
    void open(const QString& file);
    void saveAs(const QString& file);
    /// Saves at once what is yet to be saved.
    void flush();
    /// The last chance to. If it fails, a copy goes among the unsaved projects, and the result
    /// says so, or why that failed too.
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
