#pragma once

#include "engine/core/job.h"

#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;

namespace bitpress::ui {

/// Shows the running stage, its progress and the time left, with a Stop button.
class ProgressLine : public QWidget {
    Q_OBJECT

public:
    explicit ProgressLine(QWidget* parent = nullptr);

    void showBusy();
    void showProgress(const Progress& progress);
    void showIdle(const QString& text);
    /// Says on the button that it ends only the learning.
    void setStopsLearning(bool learns);

signals:
    void stopRequested();

private:
    QProgressBar* m_bar;
    QLabel* m_text;
    QPushButton* m_stop;
};

} // namespace bitpress::ui
