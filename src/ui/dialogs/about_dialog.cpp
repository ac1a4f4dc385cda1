#include "ui/dialogs/about_dialog.h"

#include "engine/core/installation.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QDialogButtonBox>
#include <QFile>
#include <QFontDatabase>
#include <QLabel>
#include <QPlainTextEdit>
#include <QTabWidget>
#include <QVBoxLayout>

namespace bitpress::ui {
namespace {

QWidget* pageOf(const QString& title, const char* resource)
{
    QFile file(QStringLiteral(":/") + QLatin1StringView(resource));
    auto* page = new QPlainTextEdit(
        file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : file.errorString());
    page->setAccessibleName(title);
    page->setReadOnly(true);
    page->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    return page;
}

} // namespace

AboutDialog::AboutDialog(QWidget* parent) : QDialog(parent)
{
    setWindowTitle(tr("About Bitpress"));
    resize(820, 520);
    QLabel* name = plainLabel(tr("Bitpress %1").arg(toQString(productVersion())));
    theme::makeHeading(name, 1.6);
    auto* pages = new QTabWidget;
    pages->setAccessibleName(tr("Licence"));
    for (const auto& [title, resource] :
         {std::pair(tr("Licence"), "LICENSE"), std::pair(tr("Libraries"), "LICENSES/libraries.txt"),
          std::pair(tr("Source code"), "LICENSES/source-offer.txt"),
          std::pair(QStringLiteral("GPL 3"), "LICENSES/GPL-3.0-or-later.txt"),
          std::pair(QStringLiteral("Apache 2.0"), "LICENSES/Apache-2.0.txt")}) {
        pages->addTab(pageOf(title, resource), title);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(name);
    layout->addWidget(hintLabel(tr("Makes trained models smaller and faster. German and "
                                   "Chinese are model-translated.")));
    layout->addWidget(pages);
    layout->addWidget(buttons);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

} // namespace bitpress::ui
