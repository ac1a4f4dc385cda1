#include "ui/panels/progress_strip.h"

#include "ui/text.h"
#include "ui/theme.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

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
    connect(&workspace, &Workspace::planChanged, this, [this] {
        if (m_workspace.activity() == Workspace::Activity::Idle) {
            showActivity();
        }
    });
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
    } else if (m_workspace.showsTensors()) {
        m_text->setText(tr("Select a tensor to see its values."));
    } else if (!m_workspace.subject()) {
        m_text->setText(
            tr("This is a finished bundle. To change it, open the model that it was made from."));
    } else if (exported && !exported->outdated) {
        m_text->setText(tr("The bundle is in %1").arg(toQString(exported->folder)));
    } else if (m_workspace.isCalibrated()) {
        m_text->setText(tr("Calibrated. Change the ticks to see their effect, or export."));
    } else if (!m_workspace.plan()->needsSamples()) {
        m_text->setText(
            tr("This needs no calibration. Export, or calibrate to see the accuracy first."));
    } else {
        m_text->setText(tr("Tick the modules to quantize, then calibrate."));
    }
}

void ProgressStrip::showProgress(const Progress& progress)
{
    constexpr int steps = 1000; // a count of bytes would overflow the bar's int
    m_bar->setRange(0, progress.total > 0 ? steps : 0);
    m_bar->setValue(static_cast<int>(progress.done * steps / std::max<int64_t>(progress.total, 1)));
    m_text->setText(translated(progress.text()));
}

} // namespace bitpress::ui
