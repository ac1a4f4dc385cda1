#include "ui/compare/twin_trees.h"

#include "engine/reports/differences.h"
#include "ui/text.h"
#include "ui/views/grid_view.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QHeaderView>
#include <QLabel>
#include <QScrollBar>

namespace bitpress::ui {

TwinTrees::TwinTrees(const CompareSession& session, QWidget* parent)
    : QWidget(parent), m_session(session),
      m_onlyDifferences(new QCheckBox(tr("Only the &differences")))
{
    m_onlyDifferences->setObjectName("onlyDifferences");
    m_onlyDifferences->setToolTip(tr("For two recipes that differ in a few layers"));
    auto* layout = new QGridLayout(this);
    for (const int side : {0, 1}) {
        const QString name = side == 0 ? tr("Left model") : tr("Right model");
        QComboBox* choice = m_choices[side] = new QComboBox;
        GridView* tree = m_trees[side] = new GridView(name);
        choice->setObjectName(side == 0 ? "leftModel" : "rightModel");
        tree->setObjectName(side == 0 ? "leftTree" : "rightTree");
        explain(choice, name, tr("Choose two bundles to see what their recipes change"));
        tree->setRootIsDecorated(true);
        tree->setIndentation(14);
        tree->setSelectionMode(QAbstractItemView::SingleSelection);
        tree->header()->setSectionsClickable(false); // the rows must stay side by side
        layout->addWidget(choice, 0, side);
        layout->addWidget(tree, 1, side);
        layout->setColumnStretch(side, 1);
        connect(choice, &QComboBox::activated, this, &TwinTrees::refresh);
    }
    layout->addWidget(m_onlyDifferences, 2, 0);
    layout->addWidget(hintLabel(tr("Green is less than on the left, and red is more.")), 2, 1);
    link(0, 1);
    link(1, 0);
    connect(m_onlyDifferences, &QCheckBox::toggled, this, &TwinTrees::refresh);
    connect(&session, &CompareSession::comparisonChanged, this, &TwinTrees::offerModels);
}

void TwinTrees::link(size_t from, size_t to)
{
    const GridView* leader = m_trees[from];
    GridView* follower = m_trees[to];
    connect(leader->verticalScrollBar(), &QScrollBar::valueChanged, follower->verticalScrollBar(),
            &QScrollBar::setValue);
    for (const auto signal : {&QTreeWidget::itemExpanded, &QTreeWidget::itemCollapsed}) {
        connect(leader, signal, this, [this](QTreeWidgetItem* item) {
            if (QTreeWidgetItem* twin = m_twins.value(item)) {
                twin->setExpanded(item->isExpanded());
            }
        });
    }
    connect(leader, &QTreeWidget::currentItemChanged, this,
            [this, follower](QTreeWidgetItem* item) {
                if (QTreeWidgetItem* twin = m_twins.value(item); twin != follower->currentItem()) {
                    follower->setCurrentItem(twin);
                }
            });
}

void TwinTrees::offerModels()
{
    for (QComboBox* choice : m_choices) {
        choice->clear();
        for (const ComparedModel& model : m_session.comparison()->models) {
            choice->addItem(toQString(model.label));
        }
    }
    m_choices[1]->setCurrentIndex(m_choices[1]->count() - 1);
    refresh();
}

void TwinTrees::refresh()
{
    const auto sizeBreakdownOf = [this](size_t side) -> const SizeBreakdown& {
        return m_session.comparison()->models.at(m_choices[side]->currentIndex()).sizeBreakdown;
    };
    std::vector<Grid::Column> columns = moduleColumns();
    columns.insert(columns.begin(), {msg("Module")});
    m_twins.clear();
    for (GridView* tree : m_trees) {
        tree->showColumns(columns);
        tree->setHint(tr("No module differs."));
    }
    QHash<QTreeWidgetItem*, QTreeWidgetItem*> twins;
    std::vector<std::array<QTreeWidgetItem*, 2>> items;
    for (const auto& [path, parent, sides, differs] :
         alignModules(sizeBreakdownOf(0), sizeBreakdownOf(1))) {
        auto& pair = items.emplace_back();
        if (!differs && m_onlyDifferences->isChecked()) {
            continue;
        }
        const Cell name{.text =
                            path.empty() ? msg("(root)") : Message::verbatim(Module{path}.name()),
                        .detail = Message::verbatim(path)};
        for (const size_t side : {0, 1}) {
            std::vector<Cell> cells = sides[side];
            cells.insert(cells.begin(), name);
            pair[side] =
                m_trees[side]->addRow(cells, 0, parent < 0 ? nullptr : items[parent][side]);
        }
        twins.insert(pair[0], pair[1]);
        twins.insert(pair[1], pair[0]);
    }
    for (GridView* tree : m_trees) {
        tree->expandAll();
        tree->header()->setStretchLastSection(false);
        tree->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
        tree->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    }
    m_twins = twins;
}

} // namespace bitpress::ui
