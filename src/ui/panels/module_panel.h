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

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fitNames();
    void arrangeColumns();
    void showColumns();
    void applyFilter();
    void followSelection();

    Workspace& m_workspace;
    ModuleTreeModel* m_model;
    ModuleFilter* m_filtered;
    QLineEdit* m_filter;
    QTreeView* m_view;
    /// Gathers the many changes that call for `fitNames`.
    QTimer* m_fitting;
};

} // namespace bitpress::ui
