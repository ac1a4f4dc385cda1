#pragma once

#include "engine/data/dataset.h"

#include <QObject>

class QComboBox;
class QFormLayout;
class QLayout;
class QLineEdit;

namespace bitpress::ui {

/// Form rows for settings that cannot always be detected: the model's task and metric, and the
/// samples' encoding, label numbering, column order and bit depth. Each row shows only where it
/// applies.
class ReadingChoices : public QObject {
    Q_OBJECT

public:
    /// Adds its rows to `form`, which owns it. `settings` must outlive it.
    ReadingChoices(DataSettings& settings, const InputSpec& inputSpec, QFormLayout* form);

    void showLayout(const SourceLayout& layout, const std::vector<fs::path>& sources);

signals:
    void edited();

private:
    void addTask(const InputSpec& inputSpec);
    /// Binds `field` to `setting`, and sets a button beside it that calls `browse`.
    QLayout* createPathField(QLineEdit* field, std::string& setting,
                             const std::function<QString()>& browse);
    void addMetric();
    void addPhotoFolder();
    void addEncoding();
    void addNumbering();
    void addColumns();
    void addImageBits();

    DataSettings& m_settings;
    bool m_takesImages;
    bool m_takesRows;
    QFormLayout* m_form;
    QComboBox* m_encoding;
    QComboBox* m_numbering;
    QLineEdit* m_columns;
    QComboBox* m_imageBits;
    QWidget* m_photos;
};

} // namespace bitpress::ui
