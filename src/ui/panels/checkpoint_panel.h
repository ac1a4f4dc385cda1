#pragma once

#include "ui/workspace.h"

#include <QWidget>

class QLineEdit;
class QTreeView;

namespace bitpress::ui {

class CheckpointFilter;
class CheckpointModel;

/// Browses a folder of checkpoints; activating one opens it.
class CheckpointPanel : public QWidget {
    Q_OBJECT

public:
    explicit CheckpointPanel(Workspace& workspace, QWidget* parent = nullptr);

    void setFolder(const QString& folder);
    /// A plain folder is browsed; anything else is opened.
    void take(const QString& path);
    QSize sizeHint() const override { return {300, 300}; }
    /// The width at which every column shows.
    int fullWidth() const;

signals:
    /// Once for each folder that is browsed, if it has any.
    void foundCheckpoints();

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void createView();

    Workspace& m_workspace;
    CheckpointModel* m_model;
    CheckpointFilter* m_filtered;
    QLineEdit* m_folder;
    QTreeView* m_view;
    bool m_hasFound = false;
};

/// The dragged path, if exactly one local file or folder is dragged; else empty.
QString draggedPath(const QDropEvent& event);

} // namespace bitpress::ui
