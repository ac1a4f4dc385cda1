#include "ui/project/recent_files.h"

#include "engine/pipeline/project.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QFileInfo>
#include <QLocale>
#include <QSettings>

namespace bitpress::ui {
namespace {

constexpr QLatin1StringView recentKey("recent");
constexpr int recentCount = 12;

} // namespace

QString unsavedFolder()
{
    return QFileInfo(QSettings().fileName()).path() + QStringLiteral("/unsaved");
}

bool isUnsaved(const QString& project)
{
    return QFileInfo(project).path() == unsavedFolder();
}

bool isProject(const QString& path)
{
    return path.endsWith(QLatin1StringView(Project::ending), Qt::CaseInsensitive);
}

std::vector<RecentFile> recentFiles()
{
    std::vector<RecentFile> files;
    for (const QString& path : QSettings().value(recentKey).toStringList()) {
        const QFileInfo file(path);
        files.push_back(
            {path, isUnsaved(path)
                       ? QCoreApplication::translate("RecentFiles", "Unsaved work on %1, from %2")
                             .arg(file.completeBaseName().section(u'.', 0, -2),
                                  QLocale().toString(file.lastModified(), QLocale::ShortFormat))
                       : path});
    }
    return files;
}

void rememberRecent(const QString& path)
{
    forgetRecent(path);
    QSettings settings;
    settings.setValue(
        recentKey,
        (QStringList(path) + settings.value(recentKey).toStringList()).mid(0, recentCount));
    settings.sync(); // now, so that the project can be found again after a crash
}

void forgetRecent(const QString& path)
{
    QSettings settings;
    QStringList recent = settings.value(recentKey).toStringList();
    recent.removeAll(path);
    settings.setValue(recentKey, recent);
}

} // namespace bitpress::ui
