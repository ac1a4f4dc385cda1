#include "ui/panels/cause_box.h"

#include "ui/text.h"
#include "ui/theme.h"

#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace bitpress::ui {

CauseBox::CauseBox(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_text(noticeLabel({}, theme::orange)),
      m_fix(new QPushButton(tr("Apply the fix")))
{
    m_text->setObjectName("cause");
    m_fix->setObjectName("fix");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(3);
    layout->addWidget(m_text);
    layout->addWidget(m_fix);

    connect(m_fix, &QPushButton::clicked, this,
            [this] { m_workspace.analysis().applyFix(m_workspace.selectedModule()); });
    connect(&workspace.analysis(), &Analysis::diagnosisChanged, this, &CauseBox::refresh);
    connect(&workspace, &Workspace::selectionChanged, this, &CauseBox::refresh);
    refresh();
}

void CauseBox::refresh()
{
    const DiagnosedLayer* layer =
        m_workspace.analysis().diagnosis().find(m_workspace.selectedModule());
    setVisible(layer != nullptr && layer->explanation);
    if (layer != nullptr && layer->explanation) {
        m_text->setText(sensitivityTextOf(layer->sensitivity) + u' ' +
                        translated(layer->explanation->text));
        m_fix->setText(translated(layer->explanation->fix.title));
    }
}

} // namespace bitpress::ui
