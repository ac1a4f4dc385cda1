#pragma once

#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/core/job.h"

#include <QTest>

#include <functional>

namespace bitpress::test {

/// A file that support/make_fixtures.py wrote.
fs::path fixture(const std::string& name);

/// The text of the input error that `work` throws; else a text that no test expects.
QString refusalOf(const std::function<void()>& work);

/// Collects what a job tells the user.
struct Listener {
    std::vector<Notice> notices;

    Job job() { return Job().recordingTo(notices); }
    QString text() const;
};

/// Several test classes share a program. Each registers itself with a constant of this type.
struct Registration {
    explicit Registration(QObject* (*create)());
};

template <typename Suite>
QObject* create()
{
    return new Suite;
}

/// Runs every suite, or the one that the first argument names.
int runSuites(QStringList arguments);

} // namespace bitpress::test

#define VERIFY_CONTAINS(text, part)                                                                \
    do {                                                                                           \
        const QString actualText = (text);                                                         \
        QVERIFY2(actualText.contains(part), qPrintable(actualText));                               \
    } while (false)
