#pragma once

#include "engine/pipeline/project.h"

#include <QDialog>

class QListWidget;

namespace bitpress::ui {

/// Asks where a project's missing files went.
class MovedFilesDialog : public QDialog {
    Q_OBJECT

public:
    MovedFilesDialog(Project project, QWidget* parent);

    const Project& project() const { return m_project; }
    /// Relinks the selected file to `path`. The dialog is accepted once nothing is missing.
    void setNewPlace(const QString& path);

private:
    void listMissing();

    Project m_project;
    std::vector<fs::path> m_missing;
    QListWidget* m_list;
};

} // namespace bitpress::ui
