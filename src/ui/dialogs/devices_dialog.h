#pragma once

#include "engine/python/device.h"
#include "ui/work/job_runner.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QPushButton;
class QTreeWidget;

namespace bitpress::ui {

/// Edits the list of devices, and shows what each can run. Changes are saved at once.
class DevicesDialog : public QDialog {
    Q_OBJECT

public:
    explicit DevicesDialog(QWidget* parent = nullptr);

private:
    void addRow(const Device& device);
    std::vector<Device> devices() const;
    void addTyped();
    void checkSelected();
    void showProblem(const Error& error);

    QTreeWidget* m_list;
    QLineEdit* m_address;
    QLabel* m_status;
    JobRunner m_checking;
};

} // namespace bitpress::ui
