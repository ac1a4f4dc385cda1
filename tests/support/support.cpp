#include "support/support.h"

#include <QTemporaryDir>

namespace bitpress::test {
namespace {

std::vector<QObject* (*)()>& suites()
{
    static std::vector<QObject* (*)()> all;
    return all;
}

} // namespace

fs::path fixture(const std::string& name)
{
    return fs::path(qgetenv("BITPRESS_FIXTURES").toStdString()) / name;
}

QString refusalOf(const std::function<void()>& work)
{
    try {
        work();
    } catch (const Error& error) {
        if (error.kind() == Error::Kind::BadInput && !error.remedy().empty()) {
            return QString::fromUtf8(error.what());
        }
        qWarning("%s", error.what());
    }
    return "(no input error with a remedy)";
}

QString Listener::text() const
{
    QStringList lines;
    for (const Notice& notice : notices) {
        lines.append(QString::fromStdString(notice.text.text()));
    }
    return lines.join('\n');
}

Registration::Registration(QObject* (*create)())
{
    suites().push_back(create);
}

int runSuites(QStringList arguments)
{
    const QString chosen = arguments.value(1).endsWith("Test") ? arguments.takeAt(1) : QString();
    const QTemporaryDir own; // outlives every suite, and keeps them from the user's folders
    qputenv("BITPRESS_CACHE", own.filePath("cache").toLocal8Bit());
    qputenv("BITPRESS_DATA", own.filePath("data").toLocal8Bit());
    qputenv("BITPRESS_KEEP_CALIBRATIONS", "0"); // else a test would depend on those before it
    int failures = 0;
    int ran = 0;
    for (const auto create : suites()) {
        const std::unique_ptr<QObject> suite(create());
        if (chosen.isEmpty() || chosen == suite->metaObject()->className()) {
            failures += QTest::qExec(suite.get(), arguments);
            ++ran;
        }
    }
    return failures == 0 && ran > 0 ? 0 : 1;
}

} // namespace bitpress::test
