#pragma once

#include "ui/workspace.h"

#include <QDialog>

class QCheckBox;
class QDoubleSpinBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace bitpress::ui {

class DeviceBox;

/// Asks where the bundle goes. Accepting it starts the export.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    explicit ExportDialog(Workspace& workspace, QWidget* parent = nullptr);

    void accept() override;

private:
    ExportOptions options() const;
    QString suggestedFolder() const;
    /// Whether a pending or running export will write to `folder`.
    bool isAwaited(const fs::path& folder) const;
    void checkFolder();
    void finish(void (RunQueue::*add)(const ExportOptions&));

    Workspace& m_workspace;
    QLineEdit* m_folder;
    QCheckBox* m_overwrite;
    QCheckBox* m_compile;
    QCheckBox* m_keepSamples;
    QCheckBox* m_inPlace;
    QDoubleSpinBox* m_controlRate;
    DeviceBox* m_device;
    QLabel* m_problem;
    QPushButton* m_export = nullptr;
    QPushButton* m_queue = nullptr;
};

} // namespace bitpress::ui
