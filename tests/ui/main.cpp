#include "ui/driver.h"

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    const QTemporaryDir settings;
    QApplication::setOrganizationName("BitpressTests");
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, settings.path());
    QTest::defaultTryTimeout = std::chrono::milliseconds(bitpress::ui::patience);
    return bitpress::test::runSuites(QApplication::arguments());
}
