#pragma once

#include "ui/workspace.h"

#include <QWidget>

class QLineEdit;
class QTreeView;

namespace bitpress::ui {

class ModuleFilter;
class ModuleTreeModel;

/// The module tree with its filter.
class ModulePanel : public QWidget {
    Q_OBJECT

public:
    explicit ModulePanel(Workspace& workspace, QWidget* parent = nullptr);

private:
    void arrangeColumns();
    void showColumns();
    void applyFilter();
    void followSelection();

    Workspace& m_workspace;
    ModuleTreeModel* m_model;
    ModuleFilter* m_filtered;
    QLineEdit* m_filter;
    QTreeView* m_view;
};

} // namespace bitpress::ui
