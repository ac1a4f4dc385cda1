#include "ui/panels/error_banner.h"

#include "ui/setting_places.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QAction>
#include <QFontDatabase>
#include <QGridLayout>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>

namespace bitpress::ui {

ErrorBanner::ErrorBanner(QWidget* parent)
    : QFrame(parent), m_cause(plainLabel()), m_remedy(plainLabel()),
      m_remedyButton(new QPushButton(tr("Open the setting"))),
      m_detailButton(new QPushButton(tr("Details"))), m_detail(new QPlainTextEdit)
{
    setStyleSheet(
        QStringLiteral("bitpress--ui--ErrorBanner { background: %1; border-left: 4px solid %2; }")
            .arg(theme::withAlpha(theme::vermilion, 36).name(QColor::HexArgb),
                 theme::vermilion.name()));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    theme::makeHeading(m_cause);
    m_detail->setReadOnly(true);
    m_detail->setAccessibleName(tr("Details"));
    m_detail->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_detail->setMaximumHeight(140);
    m_detail->hide();
    m_detailButton->setCheckable(true);
    auto* dismiss = new QPushButton(tr("Dismiss"));

    auto* layout = new QGridLayout(this);
    layout->setVerticalSpacing(2);
    layout->addWidget(m_cause, 0, 0);
    layout->addWidget(m_remedy, 1, 0);
    layout->addWidget(m_remedyButton, 0, 1, 2, 1);
    layout->addWidget(m_detailButton, 0, 2, 2, 1);
    layout->addWidget(dismiss, 0, 3, 2, 1);
    layout->addWidget(m_detail, 2, 0, 1, 4);
    layout->setColumnStretch(0, 1);

    m_remedyButton->setObjectName("remedy");
    connect(m_remedyButton, &QPushButton::clicked, this, [this] { m_remedyAction->trigger(); });
    connect(m_detailButton, &QPushButton::toggled, m_detail, &QWidget::setVisible);
    connect(dismiss, &QPushButton::clicked, this, &QWidget::hide);
    hide();
}

ErrorBanner::ErrorBanner(const Workspace& workspace, ErrorArea area, QWidget* parent)
    : ErrorBanner(parent)
{
    connect(&workspace.jobs(), &Jobs::errorsCleared, this, &QWidget::hide);
    connect(&workspace.jobs(), &Jobs::failed, this,
            [this, area](ErrorArea concerned, const Error& error) {
                if (concerned == area) {
                    showError(error);
                }
            });
}

void ErrorBanner::showError(const Error& error)
{
    m_cause->setText(translated(error.cause()));
    m_remedy->setText(translated(error.remedy()));
    const std::vector<Setting>& settings = error.remedy().settings();
    const QString action = settings.empty() ? QString() : placeOf(settings.front()).action;
    m_remedyAction = action.isEmpty() ? nullptr : window()->findChild<QAction*>(action);
    m_remedyButton->setVisible(m_remedyAction != nullptr);

    m_detail->setPlainText(toQString(error.detail()));
    m_detailButton->setChecked(false);
    m_detailButton->setVisible(!error.detail().empty());
    show();
}

} // namespace bitpress::ui
