#include "ui/dialogs/settings_dialog.h"

#include "ui/preferences.h"
#include "ui/text.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QSpinBox>
#include <QThread>

namespace bitpress::ui {

SettingsDialog::SettingsDialog(QWidget* parent) : QDialog(parent)
{
    setWindowTitle(tr("Settings"));
    const Preferences stored = Preferences::load();
    auto* colours = new QComboBox;
    colours->setObjectName("theme");
    colours->addItems({tr("As the system"), tr("Light"), tr("Dark")}); // in `theme::Mode` order
    colours->setCurrentIndex(static_cast<int>(stored.theme));
    colours->setToolTip(tr("Choose one if your desktop does not tell programs which it uses"));
    auto* language = new QComboBox;
    language->setObjectName("language");
    language->addItem(tr("As the system"), QString());
    for (const QString& name : languages()) {
        language->addItem(
            name == u"en" ? QStringLiteral("English") : QLocale(name).nativeLanguageName(), name);
    }
    language->setCurrentIndex(std::max(language->findData(stored.language), 0));
    language->setToolTip(tr(
        "Also sets how numbers are shown. Bundles, projects, CSV and JSON never change with it."));
    auto* threads = new QSpinBox;
    threads->setRange(0, QThread::idealThreadCount());
    threads->setSpecialValueText(tr("One for each core"));
    threads->setValue(stored.threads);
    threads->setToolTip(tr("Lower it to leave cores for other work"));
    QLabel* hint =
        hintLabel(tr("The language and the threads change when Bitpress next starts. German and "
                     "Chinese are model-translated."));
    hint->setMinimumWidth(380);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);

    auto* layout = new QFormLayout(this);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addRow(tr("&Theme"), colours);
    layout->addRow(tr("&Language"), language);
    layout->addRow(tr("Th&reads"), threads);
    layout->addRow(hint);
    layout->addRow(buttons);

    const auto save = [=] {
        const Preferences chosen{static_cast<theme::Mode>(colours->currentIndex()),
                                 language->currentData().toString(), threads->value()};
        chosen.save();
        theme::apply(chosen.theme);
    };
    connect(colours, &QComboBox::activated, this, save);
    connect(language, &QComboBox::activated, this, save);
    connect(threads, &QSpinBox::valueChanged, this, save);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

} // namespace bitpress::ui
