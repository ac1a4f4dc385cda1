#include "support/support.h"

#include <QCoreApplication>

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    return bitpress::test::runSuites(QCoreApplication::arguments());
}
