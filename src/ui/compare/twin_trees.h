#pragma once

#include "ui/compare/compare_session.h"

#include <QWidget>

#include <array>

class QCheckBox;
class QComboBox;
class QTreeWidgetItem;

namespace bitpress::ui {

class GridView;

/// Two models' modules row by row, in trees that scroll, fold and select together.
class TwinTrees : public QWidget {
    Q_OBJECT

public:
    explicit TwinTrees(const CompareSession& session, QWidget* parent = nullptr);

private:
    void link(size_t from, size_t to);
    void offerModels();
    void refresh();

    const CompareSession& m_session;
    std::array<QComboBox*, 2> m_choices{};
    std::array<GridView*, 2> m_trees{};
    QCheckBox* m_onlyDifferences;
    QHash<QTreeWidgetItem*, QTreeWidgetItem*> m_twins;
};

} // namespace bitpress::ui
