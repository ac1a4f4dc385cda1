#include "ui/panels/error_banner.h"

#include "ui/text.h"
#include "ui/theme.h"

#include <QFontDatabase>
#include <QGridLayout>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRegularExpression>

namespace bitpress::ui {

ErrorBanner::ErrorBanner(QWidget* parent)
    : QFrame(parent), m_cause(plainLabel()), m_remedy(plainLabel()),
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
    layout->addWidget(m_detailButton, 0, 1, 2, 1);
    layout->addWidget(dismiss, 0, 2, 2, 1);
    layout->addWidget(m_detail, 2, 0, 1, 3);
    layout->setColumnStretch(0, 1);

    connect(m_detailButton, &QPushButton::toggled, m_detail, &QWidget::setVisible);
    connect(dismiss, &QPushButton::clicked, this, &QWidget::hide);
    hide();
}

ErrorBanner::ErrorBanner(const Workspace& workspace, Workspace::Area area, QWidget* parent)
    : ErrorBanner(parent)
{
    connect(&workspace, &Workspace::errorsCleared, this, &QWidget::hide);
    connect(&workspace, &Workspace::failed, this,
            [this, area](Workspace::Area concerned, const Error& error) {
                if (concerned == area) {
                    showError(error);
                }
            });
}

void ErrorBanner::showError(const Error& error)
{
    m_cause->setText(translated(error.cause()));
    // The engine names the command line's option, where the window has a place of its own.
    QString remedy = translated(error.remedy());
    remedy.replace(QStringLiteral("(--python)"), tr("(File > Python Interpreter)"));
    remedy.replace(
        QRegularExpression(QStringLiteral(
            R"(\(--(calibration|label|label-column|numbering|columns|encoding|preprocessing|image-bits)\))")),
        tr("(Data)"));
    m_remedy->setText(withoutFlags(remedy));
    m_detail->setPlainText(toQString(error.detail()));
    m_detailButton->setChecked(false);
    m_detailButton->setVisible(!error.detail().empty());
    show();
}

} // namespace bitpress::ui
