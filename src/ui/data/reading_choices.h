#pragma once

#include "engine/data/dataset.h"

#include <QObject>

class QComboBox;
class QFormLayout;
class QLineEdit;

namespace bitpress::ui {

/// Form rows for settings that cannot always be detected: the model's task, and the samples'
/// encoding, label numbering, column order and bit depth. Each row shows only where it applies.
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
};

} // namespace bitpress::ui
