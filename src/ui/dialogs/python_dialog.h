#pragma once

#include "engine/python/abilities.h"
#include "engine/python/optional_runtimes.h"
#include "ui/work/job_runner.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QPushButton;
class QTreeWidget;

namespace bitpress::ui {

/// Chooses the interpreter that builds models, and shows what it can do.
class PythonDialog : public QDialog {
    Q_OBJECT

public:
    explicit PythonDialog(QWidget* parent = nullptr);

    /// Passes the interpreter saved in the settings to the engine.
    static void applySavedChoice();

    void accept() override;

private:
    std::filesystem::path typedPython() const;
    void check();
    void install(const OptionalRuntime& runtime);
    void showCheck(const PythonCheck& result);

    QLineEdit* m_python;
    QLabel* m_status;
    QTreeWidget* m_abilities;
    QLabel* m_installTitle;
    QLineEdit* m_install;
    /// By the id of the runtime that each installs.
    std::map<std::string, QPushButton*> m_installers;
    JobRunner m_checking;
};

} // namespace bitpress::ui
