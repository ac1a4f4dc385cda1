#include "ui/views/progress_line.h"

#include "ui/text.h"
#include "ui/theme.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace bitpress::ui {

ProgressLine::ProgressLine(QWidget* parent)
    : QWidget(parent), m_bar(new QProgressBar), m_text(plainLabel()),
      m_stop(new QPushButton(theme::icon("stop"), tr("Stop")))
{
    m_bar->setAccessibleName(tr("Progress"));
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

    connect(m_stop, &QPushButton::clicked, this, &ProgressLine::stopRequested);
}

void ProgressLine::showBusy()
{
    m_bar->setRange(0, 0);
    m_bar->show();
    m_stop->show();
    m_text->clear();
}

void ProgressLine::setStopsLearning(bool learns)
{
    m_stop->setText(learns ? tr("Stop Learning") : tr("Stop"));
    m_stop->setShortcut(Qt::Key_Escape); // a new text clears it
    m_stop->setToolTip(learns
                           ? tr("Goes on with the best so far. Press again to stop the whole job.")
                           : QString());
}

void ProgressLine::showIdle(const QString& text)
{
    m_bar->hide();
    m_stop->hide();
    m_text->setText(text);
}

void ProgressLine::showProgress(const Progress& progress)
{
    constexpr int steps = 1000; // a count of bytes would overflow the bar's int
    m_bar->setRange(0, progress.total > 0 ? steps : 0);
    m_bar->setValue(static_cast<int>(progress.done * steps / std::max<int64_t>(progress.total, 1)));
    m_text->setText(translated(progress.text()));
}

} // namespace bitpress::ui
