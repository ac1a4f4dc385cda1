#include "ui/panels/module_panel.h"

#include "ui/models/module_filter.h"
#include "ui/models/module_tree_model.h"
#include "ui/panels/architecture_bar.h"
#include "ui/panels/policy_bar.h"
#include "ui/panels/target_editor.h"
#include "ui/text.h"
#include "ui/theme.h"
#include "ui/views/hinted.h"
#include "ui/views/row_copying.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QPainter>
#include <QShortcut>
#include <QStyledItemDelegate>
#include <QTreeView>
#include <QVBoxLayout>

namespace bitpress::ui {
namespace {

constexpr std::chrono::milliseconds filterDelay(150);
constexpr size_t mostModulesToExpand = 60;

/// Pads the cells, aligns names with and without a check box, and draws the bars.
class ModuleDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return QStyledItemDelegate::sizeHint(option, index) + QSize(0, 4);
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override
    {
        QStyledItemDelegate::paint(painter, option, index);
        if (const double share = index.data(ModuleTreeModel::ShareRole).toDouble(); share > 0) {
            QRectF bar = option.rect.adjusted(2, 2, -1, -2);
            bar.setWidth(std::max(bar.width() * share, 1.0));
            const QColor colour =
                index.column() == ModuleTreeModel::SizeColumn ? theme::blue : theme::orange;
            const bool selected = option.state.testFlag(QStyle::State_Selected);
            painter->fillRect(
                bar,
                theme::withAlpha(selected ? option.palette.highlightedText().color() : colour, 70));
        }
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        const bool lacksTick = index.column() == ModuleTreeModel::NameColumn &&
                               !option->features.testFlag(QStyleOptionViewItem::HasCheckIndicator);
        if (lacksTick || index.column() == ModuleTreeModel::SchemeColumn) {
            // Indents with an empty icon, so that the row's background stays unbroken.
            const int tickWidth = option->widget->style()->pixelMetric(QStyle::PM_IndicatorWidth);
            option->features |= QStyleOptionViewItem::HasDecoration;
            option->decorationSize = {lacksTick ? tickWidth : 2, 1};
        }
    }
};

} // namespace

ModulePanel::ModulePanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_model(new ModuleTreeModel(workspace, this)),
      m_filtered(new ModuleFilter(*m_model, this)), m_filter(new QLineEdit),
      m_view(hintedView<QTreeView>(tr("No module matches the filter."))),
      m_fitting(new QTimer(this))
{
    m_fitting->setSingleShot(true);
    connect(m_fitting, &QTimer::timeout, this, &ModulePanel::fitNames);
    connect(m_view, &QTreeView::expanded, m_fitting, qOverload<>(&QTimer::start));
    m_view->viewport()->installEventFilter(this);
    m_filter->setObjectName("moduleFilter");
    m_filter->setPlaceholderText(tr("Filter by path, type or scheme"));
    m_filter->setClearButtonEnabled(true);
    explain(m_filter, m_filter->placeholderText(), tr("To find layers in a large model (Ctrl+F)"));
    m_view->setObjectName("modules");
    m_view->setAccessibleName(tr("Modules"));
    m_view->setModel(m_filtered);
    m_view->setUniformRowHeights(true);
    m_view->setAlternatingRowColors(true);
    m_view->setAllColumnsShowFocus(true);
    m_view->setIndentation(16);
    m_view->setItemDelegate(new ModuleDelegate(this));
    m_view->header()->setSortIndicatorClearable(true); // a third click restores the model's order
    m_view->header()->setSortIndicator(-1, Qt::AscendingOrder);
    m_view->setSortingEnabled(true);
    enableRowCopying(m_view);
    arrangeColumns();

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 4, 0, 0);
    layout->setSpacing(4);
    layout->addWidget(new ArchitectureBar(workspace));
    layout->addWidget(new PolicyBar(workspace));
    auto* row = new QHBoxLayout;
    row->addWidget(m_filter, 1);
    layout->addLayout(row);
    row->addWidget(new TargetEditor(workspace, this));
    layout->addWidget(m_view);

    auto* pause = new QTimer(this);
    pause->setSingleShot(true);
    pause->setInterval(filterDelay);
    connect(m_filter, &QLineEdit::textChanged, pause, qOverload<>(&QTimer::start));
    connect(pause, &QTimer::timeout, this, &ModulePanel::applyFilter);
    connect(m_filter, &QLineEdit::returnPressed, this, [this, pause] {
        pause->stop();
        applyFilter();
        m_view->setFocus();
    });
    connect(new QShortcut(QKeySequence::Find, this), &QShortcut::activated, m_filter,
            qOverload<>(&QWidget::setFocus));
    connect(m_view->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& index) {
                if (index.isValid()) {
                    m_workspace.select(
                        index.data(ModuleTreeModel::PathRole).toString().toStdString());
                }
            });
    connect(&workspace, &Workspace::selectionChanged, this, &ModulePanel::followSelection);
    connect(&workspace.analysis(), &Analysis::diagnosisChanged, this, &ModulePanel::showColumns);
    connect(&workspace, &Workspace::modelChanged, this, [this] {
        m_filter->clear();
        arrangeColumns();
        applyFilter();
    });
}

void ModulePanel::arrangeColumns()
{
    QHeaderView* header = m_view->header();
    header->setStretchLastSection(false);
    const int digit = fontMetrics().horizontalAdvance(u'0');
    const bool tensors = m_workspace.showsTensors();
    header->resizeSection(ModuleTreeModel::TypeColumn, (tensors ? 26 : 14) * digit);
    header->resizeSection(ModuleTreeModel::SizeColumn, 11 * digit);
    header->resizeSection(ModuleTreeModel::SchemeColumn, 18 * digit);
    header->resizeSection(ModuleTreeModel::ErrorColumn, 8 * digit);
    header->resizeSection(ModuleTreeModel::SensitivityColumn, 11 * digit);
    showColumns();
}

void ModulePanel::showColumns()
{
    const bool diagnosed = !m_workspace.analysis().diagnosis().layers.empty();
    m_view->setColumnHidden(ModuleTreeModel::SchemeColumn, m_workspace.showsTensors());
    m_view->setColumnHidden(ModuleTreeModel::ErrorColumn, m_workspace.showsTensors() || diagnosed);
    m_view->setColumnHidden(ModuleTreeModel::SensitivityColumn, !diagnosed);
    m_fitting->start();
}

/// As wide as the names, so that their figures stand beside them, but no wider than leaves room.
void ModulePanel::fitNames()
{
    constexpr int name = ModuleTreeModel::NameColumn;
    const int digit = fontMetrics().horizontalAdvance(u'0');
    const int room =
        m_view->viewport()->width() - (m_view->header()->length() - m_view->columnWidth(name));
    m_view->resizeColumnToContents(name);
    m_view->setColumnWidth(
        name, std::max(std::min(m_view->columnWidth(name) + (3 * digit), room), 12 * digit));
}

bool ModulePanel::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Resize) {
        m_fitting->start();
    }
    return QWidget::eventFilter(watched, event);
}

void ModulePanel::applyFilter()
{
    const QString text = m_filter->text().trimmed();
    m_view->collapseAll(); // or filtering would have to remap every expanded row
    m_filtered->setText(text);
    const ModuleTree* tree = m_workspace.tree();
    if (!text.isEmpty() || (tree != nullptr && tree->modules().size() <= mostModulesToExpand)) {
        m_view->expandAll();
    } else {
        m_view->expandToDepth(1);
    }
    followSelection();
    m_fitting->start();
}

void ModulePanel::followSelection()
{
    const QModelIndex index =
        m_filtered->mapFromSource(m_model->indexOf(m_workspace.selectedModule()));
    if (index.isValid() && index != m_view->currentIndex().siblingAtColumn(0)) {
        m_view->setCurrentIndex(index);
    } else if (!index.isValid()) {
        m_view->selectionModel()->clear(); // the filter hides the selected module
    }
    m_view->scrollTo(index);
}

} // namespace bitpress::ui
