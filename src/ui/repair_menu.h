#pragma once

#include "ui/workspace.h"

#include <QMenu>

namespace bitpress::ui {

/// A checkable item for each repair algorithm.
class RepairMenu : public QMenu {
    Q_OBJECT

public:
    explicit RepairMenu(Workspace& workspace, QWidget* parent = nullptr);
};

} // namespace bitpress::ui
