#include "ui/dialogs/factory_chooser.h"

#include <QCoreApplication>
#include <QFile>
#include <QFileDialog>
#include <QInputDialog>
#include <QRegularExpression>

namespace bitpress::ui {
namespace {

struct FactoryChooser {
    Q_DECLARE_TR_FUNCTIONS(bitpress::ui::FactoryChooser)
};

/// Finds the top-level functions by scanning the text, without running the file.
QStringList functionsIn(const QString& path)
{
    static const QRegularExpression definition(QStringLiteral(R"(^def\s+(\w+)\s*\()"),
                                               QRegularExpression::MultilineOption);
    QFile file(path);
    QStringList names;
    if (file.open(QIODevice::ReadOnly)) {
        const QString source = QString::fromUtf8(file.readAll());
        for (const QRegularExpressionMatch& match : definition.globalMatch(source)) {
            names.append(match.captured(1));
        }
    }
    return names;
}

QString chooseFunction(QWidget* parent, const QString& title, const QString& question)
{
    const QString file =
        QFileDialog::getOpenFileName(parent, title, {}, FactoryChooser::tr("Python files (*.py)"));
    if (file.isEmpty()) {
        return {};
    }
    bool chosen = false;
    const QString function =
        QInputDialog::getItem(parent, title, question, functionsIn(file), 0, true, &chosen);
    return chosen ? file + u':' + function.trimmed() : QString();
}

} // namespace

void chooseFactory(QWidget* parent, const std::function<void(const QString&)>& take)
{
    const QString factory = chooseFunction(
        parent, FactoryChooser::tr("Your model's code"),
        FactoryChooser::tr(
            "The function that returns the model and its example inputs. It will be run."));
    if (!factory.isEmpty()) {
        take(factory);
    }
}

QString chooseMetric(QWidget* parent)
{
    return chooseFunction(
        parent, FactoryChooser::tr("Your metric"),
        FactoryChooser::tr("The function that scores the outputs. It will be run."));
}

} // namespace bitpress::ui
