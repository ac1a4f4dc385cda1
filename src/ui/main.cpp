#include "engine/core/installation.h"
#include "engine/runtime/compute.h"
#include "ui/main_window.h"
#include "ui/text.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QTranslator>

int main(int argc, char** argv)
{
    using namespace bitpress;

    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Bitpress");
    QApplication::setApplicationName("Bitpress");
    QApplication::setApplicationDisplayName("Bitpress");
    QApplication::setApplicationVersion(ui::toQString(productVersion()));
    QTranslator translator;
    if (translator.load(QLocale(), "bitpress", "_",
                        ui::toQString(resourceFolder() / "translations"))) {
        QApplication::installTranslator(&translator);
    }

    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument(
        "MODEL", QApplication::translate("main", "A model or a bundle to open"), "[MODEL]");
    parser.process(application);

    configureCompute(0);
    ui::Workspace workspace;
    ui::MainWindow window(workspace);
    window.show();
    if (!parser.positionalArguments().isEmpty()) {
        workspace.open(parser.positionalArguments().front());
    }
    return QApplication::exec();
}
