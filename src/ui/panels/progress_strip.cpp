#include "ui/panels/progress_strip.h"

#include "ui/text.h"
#include "ui/theme.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

#include <cmath>

namespace bitpress::ui {

ProgressStrip::ProgressStrip(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_bar(new QProgressBar), m_text(plainLabel()),
      m_stop(new QPushButton(theme::icon("stop"), tr("Stop")))
{
    m_bar->setTextVisible(false);
    m_bar->setFixedSize(240, 12);
    m_text->setWordWrap(false);
    m_text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_stop->setObjectName("stop");
    m_stop->setShortcut(Qt::Key_Escape);
    setMinimumHeight(m_stop->sizeHint().height());

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(6, 0, 0, 0);
    layout->addWidget(m_bar);
    layout->addWidget(m_stop);
    layout->addWidget(m_text, 1);

    connect(m_stop, &QPushButton::clicked, &workspace, &Workspace::stop);
    connect(&workspace, &Workspace::activityChanged, this, &ProgressStrip::showActivity);
    connect(&workspace, &Workspace::progressed, this, &ProgressStrip::showProgress);
    connect(&workspace, &Workspace::stopped, this, [this] { m_text->setText(tr("Stopped.")); });
    showActivity();
}

void ProgressStrip::showActivity()
{
    const bool busy = m_workspace.activity() != Workspace::Activity::Idle;
    m_bar->setVisible(busy);
    m_bar->setRange(0, 0);
    m_stop->setVisible(busy);
    const auto& exported = m_workspace.exported();
    if (busy) {
        m_text->clear();
    } else if (m_workspace.tree() == nullptr) {
        m_text->setText(tr("Open a model to begin."));
    } else if (!m_workspace.subject()) {
        m_text->setText(
            tr("This is a finished bundle. To change it, open the model that it was made from."));
    } else if (exported && !exported->outdated) {
        m_text->setText(tr("The bundle is in %1").arg(toQString(exported->folder)));
    } else if (m_workspace.isCalibrated()) {
        m_text->setText(tr("Calibrated. Change the ticks to see their effect, or export."));
    } else {
        m_text->setText(tr("Tick the modules to quantize, then calibrate."));
    }
}

void ProgressStrip::showProgress(const Progress& progress)
{
    m_bar->setRange(0, static_cast<int>(progress.total));
    m_bar->setValue(static_cast<int>(progress.done));
    if (progress.total == 0) {
        m_text->setText(tr("%1…").arg(translated(progress.stage)));
        return;
    }
    QString count = tr("%L1 of %L2 samples").arg(progress.done).arg(progress.total);
    if (const double seconds = std::ceil(progress.secondsLeft.value_or(0)); seconds > 90) {
        count = tr("%1, %2 min left").arg(count).arg(std::round(seconds / 60));
    } else if (seconds > 0) {
        count = tr("%1, %2 s left").arg(count).arg(seconds);
    }
    m_text->setText(tr("%1: %2").arg(translated(progress.stage), count));
}

} // namespace bitpress::ui
