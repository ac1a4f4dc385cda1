#pragma once

#include "ui/views/progress_line.h"
#include "ui/workspace.h"

namespace bitpress::ui {

/// The workspace's progress, or what to do next.
class ProgressStrip : public ProgressLine {
    Q_OBJECT

public:
    explicit ProgressStrip(Workspace& workspace, QWidget* parent = nullptr);

private:
    void showActivity();

    Workspace& m_workspace;
};

} // namespace bitpress::ui
