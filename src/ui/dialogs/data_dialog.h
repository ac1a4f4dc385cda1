#pragma once

#include "ui/workspace.h"

#include <QDialog>

class QComboBox;
class QDoubleSpinBox;
class QLineEdit;
class QSpinBox;

namespace bitpress::ui {

/// Chooses the samples and how they are observed. Accepting it changes the workspace.
class DataDialog : public QDialog {
    Q_OBJECT

public:
    explicit DataDialog(Workspace& workspace, QWidget* parent = nullptr);

    void accept() override;

private:
    QLayout* createPathRow(QLineEdit* path);

    Workspace& m_workspace;
    QLineEdit* m_calibration;
    QLineEdit* m_evaluation;
    QSpinBox* m_steps;
    QSpinBox* m_batchSize;
    QComboBox* m_observer;
    QDoubleSpinBox* m_percentile;
};

} // namespace bitpress::ui
