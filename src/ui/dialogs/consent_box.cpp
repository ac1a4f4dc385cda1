#include "ui/dialogs/consent_box.h"

#include "ui/text.h"

#include <QCoreApplication>
#include <QMessageBox>
#include <QPushButton>

namespace bitpress::ui {

void askForConsent(QWidget* parent, const Message& reason, const std::function<void()>& goOn)
{
    auto* box = new QMessageBox(QMessageBox::Warning,
                                QCoreApplication::translate("Consent", "Run this model's code?"),
                                {}, QMessageBox::Cancel, parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setText(translated(reason) + QStringLiteral("\n\n") +
                 QCoreApplication::translate("Consent",
                                             "It could read, change or send any of your files. "
                                             "Go on only if you trust its authors."));
    QPushButton* agree = box->addButton(QCoreApplication::translate("Consent", "Run the code"),
                                        QMessageBox::DestructiveRole);
    agree->setObjectName("trustCode");
    box->setDefaultButton(QMessageBox::Cancel);
    QObject::connect(agree, &QPushButton::clicked, parent, goOn);
    box->open();
}

} // namespace bitpress::ui
