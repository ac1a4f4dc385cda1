#pragma once

#include "ui/workspace.h"

#include <QMenu>

namespace bitpress::ui {

/// A tick for each of the recipe's repairs.
class RepairMenu : public QMenu {
    Q_OBJECT

public:
    explicit RepairMenu(Workspace& workspace, QWidget* parent = nullptr);
};

} // namespace bitpress::ui
