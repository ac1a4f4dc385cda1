#pragma once

#include <QDialog>

namespace bitpress::ui {

/// Edits the preferences, and stores each change at once.
class SettingsDialog : public QDialog {
    Q_OBJECT

public:
    explicit SettingsDialog(QWidget* parent = nullptr);
};

} // namespace bitpress::ui
