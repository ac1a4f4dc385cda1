#pragma once

#include "ui/workspace.h"

#include <QWidget>

class QLineEdit;

namespace bitpress::ui {

class CheckpointModel;

/// Browses a folder of checkpoints; activating one opens it.
class CheckpointPanel : public QWidget {
    Q_OBJECT

public:
    explicit CheckpointPanel(Workspace& workspace, QWidget* parent = nullptr);

    void setFolder(const QString& folder);
    QSize sizeHint() const override { return {250, 300}; }

private:
    CheckpointModel* m_model;
    QLineEdit* m_folder;
};

} // namespace bitpress::ui
