#include "ui/models/module_filter.h"

#include "ui/models/module_tree_model.h"

namespace bitpress::ui {

ModuleFilter::ModuleFilter(ModuleTreeModel& model, QObject* parent)
    : QSortFilterProxyModel(parent), m_model(model)
{
    setSourceModel(&model);
    setRecursiveFilteringEnabled(true);
    setSortRole(ModuleTreeModel::SortRole);
}

void ModuleFilter::setText(const QString& text)
{
    m_text = text.toCaseFolded();
    invalidate(); // refiltering would signal every range of rows, which is slow in a large tree
}

bool ModuleFilter::filterAcceptsRow(int row, const QModelIndex& parent) const
{
    return m_text.isEmpty() || m_model.mentions(row, parent, m_text);
}

} // namespace bitpress::ui
