#include "engine/core/installation.h"
#include "engine/runtime/compute.h"
#include "ui/main_window.h"
#include "ui/preferences.h"
#include "ui/style.h"
#include "ui/text.h"

#include <QApplication>
#include <QCommandLineParser>

int main(int argc, char** argv)
{
    using namespace bitpress;

    const QApplication application(argc, argv);
    QApplication::setStyle(new ui::Style);
    QApplication::setOrganizationName("Bitpress");
    QApplication::setApplicationName("Bitpress");
    QApplication::setApplicationDisplayName("Bitpress");
    QApplication::setDesktopFileName("org.bitpress.Bitpress");
    QApplication::setApplicationVersion(ui::toQString(productVersion()));
    const ui::Preferences preferences = ui::Preferences::load();
    ui::installLanguage(preferences.language);
    ui::theme::apply(preferences.theme);

    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument(
        "FILE", QApplication::translate("main", "A model, a bundle or a project to open"),
        "[FILE]");
    parser.process(application);

    configureCompute(preferences.threads);
    ui::Workspace workspace;
    ui::MainWindow window(workspace);
    window.show();
    if (!parser.positionalArguments().isEmpty()) {
        window.open(parser.positionalArguments().front());
    }
    return QApplication::exec();
}
