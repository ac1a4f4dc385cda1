#pragma once

#include <QStringList>

namespace bitpress::ui {

struct RecentFile {
    /// A project's file, or a model's source.
    QString path;
    QString title;
};

/// The newest first, including projects that were never given a name.
std::vector<RecentFile> recentFiles();
void rememberRecent(const QString& path);
void forgetRecent(const QString& path);

/// Where projects are saved until they get a name.
QString unsavedFolder();
bool isUnsaved(const QString& project);
bool isProject(const QString& path);

} // namespace bitpress::ui
