#pragma once

#include <QSortFilterProxyModel>

namespace bitpress::ui {

class ModuleTreeModel;

/// Sorts the modules, and keeps those that match the filter text, with their ancestors.
class ModuleFilter : public QSortFilterProxyModel {
public:
    ModuleFilter(ModuleTreeModel& model, QObject* parent);

    void setText(const QString& text);

protected:
    bool filterAcceptsRow(int row, const QModelIndex& parent) const override;

private:
    const ModuleTreeModel& m_model;
    QString m_text;
};

} // namespace bitpress::ui
