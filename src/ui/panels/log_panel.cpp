#include "ui/panels/log_panel.h"

#include "ui/text.h"

#include <QTime>

namespace bitpress::ui {

LogPanel::LogPanel(const Workspace& workspace, QWidget* parent) : QPlainTextEdit(parent)
{
    setObjectName("log");
    setAccessibleName(tr("Log"));
    setReadOnly(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setTabChangesFocus(true);
    setMaximumBlockCount(5000);
    setPlaceholderText(tr("Every stage, note and error appears here. Open a model to begin."));
    connect(&workspace.jobs(), &Jobs::progressed, this, [this](const Progress& progress) {
        if (const QString stage = translated(progress.stage);
            std::exchange(m_stage, stage) != stage) {
            log(stage);
        }
    });
    connect(&workspace.jobs(), &Jobs::noticed, this, [this](const Notice& notice) {
        log((notice.level == Notice::Level::Warning ? tr("Warning: %1") : tr("Note: %1"))
                .arg(translated(notice.text)));
    });
    connect(&workspace, &Workspace::opened, this,
            [this](const QString& source) { log(tr("Opened %1").arg(source)); });
    connect(&workspace.jobs(), &Jobs::stopped, this, [this] { log(tr("Stopped.")); });
    connect(&workspace.queue(), &RunQueue::runEnded, this, [this](const Run& run) {
        log(tr("Run %1: %2").arg(toQString(run.name), translated(describe(run.state))));
    });
    connect(&workspace.jobs(), &Jobs::failed, this,
            [this](ErrorArea, const Error& error) { logError(error); });
}

void LogPanel::logError(const Error& error)
{
    log(tr("Error: %1 %2").arg(translated(error.cause()), translated(error.remedy())));
    if (!error.detail().empty()) {
        appendPlainText(toQString(error.detail()));
    }
}

void LogPanel::log(const QString& text)
{
    appendPlainText(QTime::currentTime().toString(Qt::ISODate) + QStringLiteral("  ") + text);
}

} // namespace bitpress::ui
