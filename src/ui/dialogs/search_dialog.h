#pragma once

#include "ui/workspace.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;

namespace bitpress::ui {

class DeviceBox;

/// Asks for a goal and a budget, and starts the search.
class SearchDialog : public QDialog {
    Q_OBJECT

public:
    explicit SearchDialog(Workspace& workspace, QWidget* parent = nullptr);

    void accept() override;

private:
    Goal::Kind kind() const;

    Workspace& m_workspace;
    QComboBox* m_kind;
    DeviceBox* m_device;
    QDoubleSpinBox* m_loss;
    QDoubleSpinBox* m_size;
    QDoubleSpinBox* m_time;
    QCheckBox* m_prunes;
};

} // namespace bitpress::ui
