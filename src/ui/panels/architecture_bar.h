#pragma once

#include "engine/checkpoint/architectures.h"
#include "ui/workspace.h"

#include <QFrame>

class QCheckBox;
class QComboBox;
class QLabel;

namespace bitpress::ui {

/// Makes bare weights runnable: chooses their architecture, and which of a file's sets to use.
/// It shows only while the open source is such a file.
class ArchitectureBar : public QFrame {
    Q_OBJECT

public:
    explicit ArchitectureBar(Workspace& workspace, QWidget* parent = nullptr);

private:
    void showSource();
    void suggest();
    void showSuggestions(const std::vector<ArchitectureSuggestion>& suggestions);
    void build();

    Workspace& m_workspace;
    QLabel* m_status;
    QComboBox* m_architecture;
    QComboBox* m_sets;
    QCheckBox* m_allowUnexpected;
    JobRunner m_search;
};

} // namespace bitpress::ui
