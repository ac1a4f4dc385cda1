// time_window MODEL CALIBRATION EVALUATION
//
// Drives the real window and prints how responsive it was, in milliseconds, as JSON.

#include "engine/runtime/compute.h"
#include "ui/main_window.h"
#include "ui/text.h"

#include <QAction>
#include <QApplication>
#include <QElapsedTimer>
#include <QSettings>
#include <QTemporaryDir>
#include <nlohmann/json.hpp>

#include <iostream>

namespace {

using namespace bitpress;
using namespace bitpress::ui;

/// Runs the event loop until the condition holds, and returns how long that took.
qint64 waitUntil(const std::function<bool()>& condition)
{
    QElapsedTimer clock;
    clock.start();
    while (!condition()) {
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    return clock.elapsed();
}

void wait(qint64 milliseconds)
{
    const QDeadlineTimer deadline(milliseconds);
    waitUntil([&] { return deadline.hasExpired(); });
}

Json measure(const QStringList& arguments)
{
    auto workspace = std::make_unique<Workspace>();
    auto window = std::make_unique<MainWindow>(*workspace);
    QObject::connect(workspace.get(), &Workspace::failed,
                     [](Workspace::Area, const Error& error) { qFatal("%s", error.what()); });
    window->show();
    const auto idle = [&] { return workspace->activity() == Workspace::Activity::Idle; };
    const auto calibrate = [&] { window->findChild<QAction*>("calibrate")->trigger(); };

    QElapsedTimer sinceTick;
    qint64 longestStall = 0;
    QTimer ticker;
    QObject::connect(&ticker, &QTimer::timeout, [&] {
        longestStall = std::max(longestStall, sinceTick.isValid() ? sinceTick.elapsed() : 0);
        sinceTick.start();
    });
    ticker.start(5);
    wait(500); // the window's first paint is not a stall of its work
    longestStall = 0;

    Json result;
    workspace->open(arguments.at(1), {toPath(arguments.at(2)), toPath(arguments.at(3)), true});
    waitUntil(idle);
    calibrate();
    const qint64 firstPoint = waitUntil([&] { return !workspace->preview().points.empty(); });
    result["first_point"] = firstPoint;
    workspace->select(workspace->preview().layerErrors.at(1).modulePath);
    result["calibration"] = firstPoint + waitUntil([&] { return workspace->isCalibrated(); });
    wait(3000);
    workspace->setTicked(workspace->selectedModule(), false);
    waitUntil([&] { return !workspace->preview().points.empty(); });

    qint64 slowestStop = 0;
    for (const int delay : {0, 30, 300, 700, 1200, 1800, 2500}) {
        wait(delay);
        workspace->stop();
        slowestStop = std::max(slowestStop, waitUntil(idle));
        calibrate();
    }
    result["slowest_stop"] = slowestStop;
    wait(1500);
    result["longest_stall"] = longestStall;

    QElapsedTimer closing;
    closing.start();
    result["closed_in_mid_run"] = !idle();
    window->close();
    window.reset();
    workspace.reset();
    result["closing"] = closing.elapsed();
    return result;
}

} // namespace

int main(int argc, char** argv)
{
    try {
        const QApplication application(argc, argv);
        const QTemporaryDir settings;
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, settings.path());
        configureCompute(0);
        std::cout << measure(QApplication::arguments()).dump() << '\n';
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
