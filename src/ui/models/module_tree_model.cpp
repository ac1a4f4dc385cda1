#include "ui/models/module_tree_model.h"

#include "engine/core/text.h"
#include "engine/export/summary.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QLocale>

#include <algorithm>

namespace bitpress::ui {
namespace {

/// Ranks a module's layers; its row describes the highest: skipped, raised, then compressed.
int prominence(const LayerOutcome& layer)
{
    if (layer.treatment == Treatment::Skipped || layer.raised) {
        return layer.raised ? 2 : 3;
    }
    return layer.treatment == Treatment::Compressed ? 1 : 0;
}

} // namespace

ModuleTreeModel::ModuleTreeModel(Workspace& workspace, QObject* parent)
    : QAbstractItemModel(parent), m_workspace(workspace)
{
    recount();
    connect(&workspace, &Workspace::modelAboutToChange, this, [this] { beginResetModel(); });
    connect(&workspace, &Workspace::modelChanged, this, [this] {
        recount();
        endResetModel();
    });
    connect(&workspace, &Workspace::planChanged, this, &ModuleTreeModel::refresh);
    connect(&workspace.previews(), &Previews::previewChanged, this, &ModuleTreeModel::refresh);
    connect(&workspace, &Workspace::resultsChanged, this, &ModuleTreeModel::refresh);
    connect(&workspace.analysis(), &Analysis::diagnosisChanged, this, &ModuleTreeModel::refresh);
}

void ModuleTreeModel::recount()
{
    m_tree = m_workspace.tree();
    m_rows.assign(m_tree != nullptr ? m_tree->modules().size() : 0, {});
    if (m_tree == nullptr) {
        return;
    }
    const auto upwardsFrom = [&](const std::string& path, const auto& update) {
        for (int i = m_tree->find(path).value_or(-1); i >= 0; i = m_tree->at(i).parent) {
            update(m_rows[i]);
        }
    };
    for (const auto& [path, tick] : m_workspace.ticks()) {
        upwardsFrom(path, [&](Row& row) {
            ++row.tickable;
            row.ticked += tick.ticked ? 1 : 0;
        });
    }
    for (const LayerOutcome& outcome : m_workspace.outcomes()) {
        upwardsFrom(outcome.modulePath, [&](Row& row) {
            ++row.layers;
            if (outcome.treatment == Treatment::Compressed) {
                ++row.quantized;
                row.schemes.insert(outcome.scheme);
            }
            row.skipped += outcome.treatment == Treatment::Skipped ? 1 : 0;
            row.raised += outcome.raised ? 1 : 0;
        });
        std::optional<LayerOutcome>& own = m_rows[m_tree->find(outcome.modulePath).value_or(0)].own;
        if (!own || prominence(outcome) > prominence(*own)) {
            own = outcome;
        }
    }
    for (const LayerError& layer : m_workspace.previews().preview().layerErrors) {
        upwardsFrom(layer.modulePath, [&](Row& row) {
            row.error = std::max(row.error.value_or(0), errorPercent(layer.sqnr));
        });
    }
    m_highestSensitivity = 0;
    for (const auto& [layer, explanation] : m_workspace.analysis().diagnosis().layers) {
        upwardsFrom(layer.modulePath, [score = layer.score](Row& row) {
            row.sensitivity = row.sensitivity.value_or(0) + score;
        });
        m_highestSensitivity = std::max(m_highestSensitivity, layer.score);
    }
    m_largestBytes = std::max<int64_t>(m_tree->at(0).bytes, 1);
}

void ModuleTreeModel::refresh()
{
    recount();
    if (m_tree == nullptr) {
        return;
    }
    emit dataChanged(indexOfModule(0, 0), indexOfModule(0, ColumnCount - 1));
    for (const Module& module : m_tree->modules()) {
        if (!module.children.empty()) {
            emit dataChanged(indexOfModule(module.children.front(), 0),
                             indexOfModule(module.children.back(), ColumnCount - 1));
        }
    }
}

QModelIndex ModuleTreeModel::indexOfModule(int module, int column) const
{
    if (module <= 0) {
        return module == 0 ? createIndex(0, column, quintptr{0}) : QModelIndex();
    }
    const std::vector<int>& siblings = m_tree->at(m_tree->at(module).parent).children;
    const auto row =
        static_cast<int>(std::ranges::lower_bound(siblings, module) - siblings.begin());
    return createIndex(row, column, static_cast<quintptr>(module));
}

QModelIndex ModuleTreeModel::indexOf(const std::string& path) const
{
    return m_tree != nullptr ? indexOfModule(m_tree->find(path).value_or(-1), 0) : QModelIndex();
}

bool ModuleTreeModel::mentions(int row, const QModelIndex& parent, const QString& text) const
{
    const int id = parent.isValid() ? m_tree->modules()[parent.internalId()].children[row] : 0;
    const Module& module = m_tree->at(id);
    QString& searched = m_rows[id].searchText;
    if (searched.isEmpty()) {
        searched = toQString(module.path + " " + module.type + " ")
                       .append(schemeText(module, m_rows[id]))
                       .toCaseFolded();
    }
    return searched.contains(text);
}

QModelIndex ModuleTreeModel::index(int row, int column, const QModelIndex& parent) const
{
    if (!hasIndex(row, column, parent)) {
        return {};
    }
    const int module = parent.isValid() ? m_tree->modules()[parent.internalId()].children[row] : 0;
    return createIndex(row, column, static_cast<quintptr>(module));
}

QModelIndex ModuleTreeModel::parent(const QModelIndex& child) const
{
    return child.isValid() ? indexOfModule(m_tree->modules()[child.internalId()].parent, 0)
                           : QModelIndex();
}

int ModuleTreeModel::rowCount(const QModelIndex& parent) const
{
    if (m_tree == nullptr || parent.column() > 0) {
        return 0;
    }
    return parent.isValid()
               ? static_cast<int>(m_tree->modules()[parent.internalId()].children.size())
               : 1;
}

int ModuleTreeModel::columnCount(const QModelIndex&) const
{
    return ColumnCount;
}

Qt::ItemFlags ModuleTreeModel::flags(const QModelIndex& index) const
{
    const bool tickable = index.column() == NameColumn && m_rows[index.internalId()].tickable > 0;
    return QAbstractItemModel::flags(index) |
           (tickable ? Qt::ItemIsUserCheckable : Qt::NoItemFlags);
}

QString ModuleTreeModel::schemeText(const Module& module, const Row& row) const
{
    if (module.children.empty() || (row.own && row.layers == 1)) {
        if (!row.own) {
            return {};
        }
        const QString treatment = translated(describe(row.own->treatment, row.own->scheme));
        if (row.own->raised) {
            return tr("↑ %1: %2").arg(treatment, translated(remarksOn(*row.own)));
        }
        const Message remarks =
            row.own->treatment == Treatment::Skipped ? remarksOn(*row.own) : row.own->pruning;
        return remarks.empty() ? treatment : tr("%1: %2").arg(treatment, translated(remarks));
    }
    QString text = row.layers == 0 ? QString() : tr("float");
    if (row.quantized > 0) {
        text =
            row.schemes.size() > 1
                ? tr("%1, mixed").arg(row.quantized)
                : tr("%1 × %2").arg(row.quantized).arg(translated(describe(*row.schemes.begin())));
    }
    text = row.raised > 0 ? tr("%1, ↑ %2 raised").arg(text).arg(row.raised) : text;
    return row.skipped > 0 ? tr("%1, %2 skipped").arg(text).arg(row.skipped) : text;
}

QString ModuleTreeModel::displayText(const Module& module, const Row& row, int column) const
{
    switch (column) {
    case NameColumn:
        return module.path.empty() ? tr("(root)") : toQString(module.name());
    case TypeColumn:
        return toQString(module.type);
    case SizeColumn:
        return module.bytes > 0 ? toQString(formatBytes(module.bytes)) : QString();
    case SchemeColumn:
        return schemeText(module, row);
    case SensitivityColumn:
        return row.sensitivity ? tr("%1%").arg(QLocale().toString(
                                     errorPercent(sqnrOfScore(*row.sensitivity)), 'f', 2))
                               : QString();
    default:
        return row.error ? tr("%1%").arg(QLocale().toString(*row.error, 'f', 1)) : QString();
    }
}

QString ModuleTreeModel::toolTip(const Module& module, const Row& row, int column) const
{
    if (column == SizeColumn) {
        return tr("Parameters: %L1").arg(module.parameters);
    }
    if (column == SchemeColumn && row.own && !remarksOn(*row.own).empty()) {
        return translated(describeOutcome(*row.own));
    }
    if (column == ErrorColumn && row.error) {
        return tr("How far the output is from the float model's, with what earlier layers added. "
                  "A group shows its worst layer.");
    }
    if (column == SensitivityColumn && row.sensitivity) {
        return tr("How far the model's outputs move if this alone is compressed.");
    }
    return toQString(module.path);
}

QVariant ModuleTreeModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const Module& module = m_tree->modules()[index.internalId()];
    const Row& row = m_rows[index.internalId()];
    const int column = index.column();
    switch (role) {
    case Qt::DisplayRole:
        return displayText(module, row, column);
    case Qt::ToolTipRole:
        return plainToolTip(toolTip(module, row, column));
    case PathRole:
        return toQString(module.path);
    case SortRole:
        if (column == SizeColumn || column >= ErrorColumn) {
            return column == SizeColumn
                       ? static_cast<double>(module.bytes)
                       : (column == ErrorColumn ? row.error : row.sensitivity).value_or(0);
        }
        return displayText(module, row, column);
    default:
        break;
    }
    if (role == Qt::CheckStateRole && column == NameColumn && row.tickable > 0) {
        return row.ticked == 0 ? Qt::Unchecked
                               : (row.ticked == row.tickable ? Qt::Checked : Qt::PartiallyChecked);
    }
    if (role == Qt::ForegroundRole && column == SchemeColumn && row.skipped > 0) {
        return theme::vermilion;
    }
    if (role == Qt::BackgroundRole && column == SchemeColumn && row.own && row.own->raised) {
        return theme::withAlpha(theme::orange, 60);
    }
    if (role == Qt::ForegroundRole &&
        (column == TypeColumn || (column == SchemeColumn && row.quantized + row.raised == 0))) {
        return theme::subdued();
    }
    if (role == Qt::TextAlignmentRole && (column == SizeColumn || column >= ErrorColumn)) {
        return QVariant::fromValue(Qt::AlignRight | Qt::AlignVCenter);
    }
    if (role == Qt::BackgroundRole && column == SensitivityColumn && row.sensitivity &&
        m_highestSensitivity > 0) {
        const double heat = std::min(*row.sensitivity / m_highestSensitivity, 1.0);
        return theme::withAlpha(theme::vermilion, static_cast<int>(heat * (row.own ? 170 : 60)));
    }
    if (role == ShareRole && column == SizeColumn) {
        return static_cast<double>(module.bytes) / static_cast<double>(m_largestBytes);
    }
    if (role == ShareRole && column == ErrorColumn && row.error) {
        return *row.error / std::max(*m_rows[0].error, 1.0);
    }
    return {};
}

bool ModuleTreeModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role != Qt::CheckStateRole || !flags(index).testFlag(Qt::ItemIsUserCheckable)) {
        return false;
    }
    m_workspace.setTicked(m_tree->modules()[index.internalId()].path,
                          value.toInt() != Qt::Unchecked);
    return true;
}

QVariant ModuleTreeModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole) {
        return {};
    }
    return QStringList{m_workspace.showsTensors() ? tr("Name") : tr("Module"),
                       tr("Type"),
                       tr("Size"),
                       tr("Scheme"),
                       tr("Error"),
                       tr("Sensitivity")}
        .value(section);
}

} // namespace bitpress::ui
