#include "ui/project/project_keeper.h"

#include "engine/core/paths.h"
#include "engine/core/text.h"
#include "ui/dialogs/consent_box.h"
#include "ui/project/moved_files_dialog.h"
#include "ui/project/recent_files.h"
#include "ui/text.h"

#include <QDateTime>
#include <QFile>
#include <QFileInfo>

namespace bitpress::ui {
namespace {

constexpr std::chrono::milliseconds pauseBeforeSaving(400); // batches rapid edits into one save

/// Throws if the project is open elsewhere. In a read-only folder, returns a lock that is not held.
std::unique_ptr<QLockFile> lockOf(const QString& file)
{
    auto lock = std::make_unique<QLockFile>(file + QStringLiteral(".lock"));
    lock->setStaleLockTime(0); // stale only once its process has ended
    if (!lock->tryLock() && lock->error() == QLockFile::LockFailedError) {
        throw inputError(msg("%1 is open in another Bitpress.").with(toPath(file)),
                         msg("Close it there, or work on a copy."));
    }
    return lock;
}

} // namespace

ProjectKeeper::ProjectKeeper(Workspace& workspace, QWidget* window)
    : QObject(window), m_workspace(workspace), m_window(window)
{
    m_delay.setSingleShot(true);
    m_delay.setInterval(pauseBeforeSaving);
    connect(&m_delay, &QTimer::timeout, this, &ProjectKeeper::flush);
    connect(&workspace, &Workspace::projectChanged, this, [this] {
        m_changed = true;
        m_delay.start();
    });
    connect(&workspace.queue(), &RunQueue::runEnded, this, &ProjectKeeper::flush);
    connect(&workspace, &Workspace::projectAboutToClose, this, [this] {
        if (const std::optional<Error> error = flushOrKeepCopy()) {
            // Deferred, or opening the next model would clear the error.
            QTimer::singleShot(0, this, [this, error] { emit failed(*error); });
        }
        m_changed = false;
        adopt({}, nullptr);
    });
    connect(&workspace, &Workspace::opened, this, [this](const QString& source) {
        // The example is not listed as recent: its own button also loads its samples.
        if (toPath(source) != builtInExample().model &&
            (m_file.isEmpty() || !m_workspace.sourceModel() ||
             m_workspace.project().setup->source != toPath(source))) {
            rememberRecent(source);
        }
    });
}

void ProjectKeeper::guarded(const std::function<void()>& work)
{
    try {
        work();
    } catch (...) {
        emit failed(Error::from(std::current_exception()));
    }
}

void ProjectKeeper::adopt(const QString& file, std::unique_ptr<QLockFile> lock)
{
    m_file = file;
    m_lock = std::move(lock);
    if (!file.isEmpty()) {
        rememberRecent(file);
    }
    emit fileChanged();
}

bool ProjectKeeper::isWorthKeeping() const
{
    const auto& [setup, runs, otherModels] = m_workspace.project();
    return setup &&
           (!runs.empty() || !setup->samples.calibration.empty() || setup->recipe != Recipe());
}

QString ProjectKeeper::saveAmongUnsaved() const
{
    const Project& project = m_workspace.project();
    const fs::path source = project.setup ? project.setup->source : "";
    QString file = QStringLiteral("%1/%2.%3%4")
                       .arg(unsavedFolder(), toQString(source.filename()).left(60),
                            QString::number(QDateTime::currentMSecsSinceEpoch()),
                            QLatin1StringView(Project::ending));
    project.save(toPath(file));
    return file;
}

void ProjectKeeper::saveChanges()
{
    if (m_changed && !m_file.isEmpty()) {
        m_workspace.project().save(toPath(m_file));
    } else if (m_changed && isWorthKeeping()) {
        const QString file = saveAmongUnsaved();
        adopt(file, lockOf(file));
    }
    m_changed = false;
}

void ProjectKeeper::flush()
{
    guarded([this] { saveChanges(); });
}

std::optional<Error> ProjectKeeper::flushOrKeepCopy()
{
    try {
        saveChanges();
        return std::nullopt;
    } catch (...) {
        const Error failure = Error::from(std::current_exception());
        try {
            rememberRecent(saveAmongUnsaved());
            return workError(failure.cause(), msg("A copy with the latest changes is among the "
                                                  "recent files, as unsaved work."));
        } catch (...) {
            return workError(failure.cause(), msg("The latest changes are not saved anywhere."));
        }
    }
}

void ProjectKeeper::saveAs(const QString& file)
{
    guarded([&] {
        const QString before = m_file;
        if (!file.endsWith(QLatin1StringView(Project::ending))) {
            requireNotAnInput(toPath(file), m_workspace.inputs());
        }
        std::unique_ptr<QLockFile> lock = file == before ? nullptr : lockOf(file);
        m_workspace.project().save(toPath(file));
        m_changed = false;
        if (file != before) {
            adopt(file, std::move(lock));
        }
        if (file != before && isUnsaved(before)) {
            QFile::remove(before);
            forgetRecent(before);
        }
    });
}

void ProjectKeeper::open(const QString& file)
{
    flush();
    guarded([&] {
        const QString whole = QFileInfo(file).absoluteFilePath();
        const Project project = Project::load(toPath(whole));
        if (project.missingFiles().empty()) {
            openChecked(whole, project);
            return;
        }
        auto* dialog = new MovedFilesDialog(project, m_window);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        connect(dialog, &QDialog::accepted, this,
                [=, this] { openChecked(whole, dialog->project()); });
        dialog->open();
    });
}

void ProjectKeeper::openChecked(const QString& file, const Project& project)
{
    const auto goOn = [=, this] {
        guarded([&] {
            std::unique_ptr<QLockFile> lock = file == m_file ? std::move(m_lock) : lockOf(file);
            m_workspace.openProject(project);
            adopt(file, std::move(lock));
        });
    };
    const std::vector<std::string> code = project.namedCode();
    code.empty()
        ? goOn()
        : askForConsent(
              m_window,
              msg("The project builds or scores its model by running %1, with your rights.")
                  .with(join(code)),
              goOn);
}

} // namespace bitpress::ui
