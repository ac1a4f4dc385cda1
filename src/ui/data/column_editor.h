#pragma once

#include "engine/data/dataset.h"

#include <QObject>

class QComboBox;
class QFormLayout;
class QTableWidget;

namespace bitpress::ui {

/// Shows the detected columns and label-to-class mapping, and records the user's corrections.
class ColumnEditor : public QObject {
    Q_OBJECT

public:
    /// Adds its rows to `form`, which owns it. `settings` must outlive it.
    ColumnEditor(DataSettings& settings, const InputSpec& inputSpec, QFormLayout* form);

    void showLayout(const SourceLayout& layout);

signals:
    void edited();

private:
    QComboBox* addChoice(const char* name, const QString& title,
                         std::string DataSettings::* column);
    void addPrefix();
    void showLabels(const SourceLayout& layout);

    DataSettings& m_settings;
    TaskSpec m_task;
    bool m_takesText;
    QFormLayout* m_form;
    QComboBox* m_text;
    QComboBox* m_pair;
    QComboBox* m_label;
    QTableWidget* m_classes;
};

} // namespace bitpress::ui
