#pragma once

#include "ui/workspace.h"

#include <QAbstractItemModel>

namespace bitpress::ui {

/// The workspace's modules, each with a check box and the planned treatment of its layers.
class ModuleTreeModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column {
        NameColumn,
        TypeColumn,
        SizeColumn,
        SchemeColumn,
        ErrorColumn,
        SensitivityColumn,
        ColumnCount
    };
    enum Role {
        /// From 0 to 1: the length of the bar behind a number.
        ShareRole = Qt::UserRole,
        PathRole,
        SortRole,
    };

    explicit ModuleTreeModel(Workspace& workspace, QObject* parent = nullptr);

    QModelIndex indexOf(const std::string& path) const;
    /// Whether a row's path, type or scheme holds `text`, which is case-folded.
    bool mentions(int row, const QModelIndex& parent, const QString& text) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    /// The counts and the error include the modules below.
    struct Row {
        int tickable = 0;
        int ticked = 0;
        int layers = 0;
        int quantized = 0;
        int skipped = 0;
        int raised = 0;
        std::set<Scheme> schemes;
        std::optional<double> error;
        /// The sum of the diagnosis's scores.
        std::optional<double> sensitivity;
        std::optional<LayerOutcome> own;
        /// Case-folded, and made when the filter first needs it.
        mutable QString searchText;
    };

    QModelIndex indexOfModule(int module, int column) const;
    void recount();
    void refresh();
    QString schemeText(const Module& module, const Row& row) const;
    QString displayText(const Module& module, const Row& row, int column) const;
    QString toolTip(const Module& module, const Row& row, int column) const;

    Workspace& m_workspace;
    const ModuleTree* m_tree = nullptr;
    std::vector<Row> m_rows;
    int64_t m_largestBytes = 1;
    double m_highestSensitivity = 0;
};

} // namespace bitpress::ui
