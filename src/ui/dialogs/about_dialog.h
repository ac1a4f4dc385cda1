#pragma once

#include <QDialog>

namespace bitpress::ui {

/// The version, what Bitpress is built on, and the licences.
class AboutDialog : public QDialog {
    Q_OBJECT

public:
    explicit AboutDialog(QWidget* parent = nullptr);
};

} // namespace bitpress::ui
