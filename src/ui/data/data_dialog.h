#pragma once

#include "ui/workspace.h"

#include <QDialog>

class QFormLayout;
class QLineEdit;
class QSpinBox;
class QTabWidget;

namespace bitpress::ui {

class ColumnEditor;
class PreprocessingEditor;
class ReadingChoices;
class SampleGallery;

/// Chooses the samples and how they are read, split and observed, with a preview that follows
/// every change. Accepting it changes the workspace.
class DataDialog : public QDialog {
    Q_OBJECT

public:
    explicit DataDialog(Workspace& workspace, QWidget* parent = nullptr);

    void accept() override;

private:
    QWidget* createPreprocessingQuestion(PreprocessingEditor* editor, QTabWidget* pages);
    QLayout* createPathRow(QLineEdit* path);
    QWidget* createReadingPage();
    QWidget* createCalibrationPage();
    QSpinBox* addNumber(QFormLayout* form, const QString& title, std::pair<int, int> range,
                        int64_t value, const std::function<void(int)>& assign);
    SampleChoice choice() const;
    void preview();

    Workspace& m_workspace;
    /// A copy of the workspace's recipe, with the edits so far.
    Recipe m_recipe;
    QLineEdit* m_calibration;
    QLineEdit* m_evaluation;
    ReadingChoices* m_choices = nullptr;
    ColumnEditor* m_columns = nullptr;
    SampleGallery* m_gallery;
    QTimer m_previewDelay;
    JobRunner m_previewing;
};

} // namespace bitpress::ui
