// Drives the real window, and prints how it did as JSON. Times are in milliseconds.
//
// time_window calibrate MODEL CALIBRATION EVALUATION
// time_window calibrate-once MODEL CALIBRATION EVALUATION
// time_window final-plot MODEL CALIBRATION EVALUATION
// time_window by-name HUB_NAME SAMPLES
// time_window browse FOLDER
// time_window weights FILE TENSOR
// time_window filter MODEL TEXT...

#include "engine/runtime/compute.h"
#include "ui/main_window.h"
#include "ui/models/checkpoint_model.h"
#include "ui/plots/accuracy_plot.h"
#include "ui/plots/histogram_plot.h"
#include "ui/text.h"

#include <QAction>
#include <QApplication>
#include <QElapsedTimer>
#include <QLineEdit>
#include <QSettings>
#include <QTemporaryDir>
#include <QTreeView>
#include <nlohmann/json.hpp>

#include <fstream>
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

/// In megabytes, since the last call.
double peakMemory()
{
    std::ifstream status("/proc/self/status");
    double kilobytes = 0;
    for (std::string word; status >> word;) {
        if (word == "VmHWM:") {
            status >> kilobytes;
        }
    }
    std::ofstream("/proc/self/clear_refs") << "5";
    return kilobytes * 1024 / 1e6;
}

/// The window, with a watch on its event loop.
struct Bench {
    std::unique_ptr<Workspace> workspace = std::make_unique<Workspace>();
    std::unique_ptr<MainWindow> window = std::make_unique<MainWindow>(*workspace);
    qint64 longestStall = 0;
    QElapsedTimer sinceTick;
    QTimer ticker;

    Bench()
    {
        QObject::connect(&workspace->jobs(), &Jobs::failed,
                         [](ErrorArea, const Error& error) { qFatal("%s", error.what()); });
        window->show();
        QObject::connect(&ticker, &QTimer::timeout, [this] {
            longestStall = std::max(longestStall, sinceTick.isValid() ? sinceTick.elapsed() : 0);
            sinceTick.start();
        });
        ticker.start(5);
        wait(500); // the window's first paint is not a stall of its work
        longestStall = 0;
    }

    bool idle() const { return workspace->jobs().activity() == Activity::Idle; }
    void calibrate() const { window->findChild<QAction*>("calibrate")->trigger(); }

    void enter(const char* field, const QString& text) const
    {
        window->findChild<QLineEdit*>(field)->setText(text);
        emit window->findChild<QLineEdit*>(field)->returnPressed();
    }
};

Json openByName(Bench& bench, const QStringList& arguments)
{
    bench.enter("hubName", arguments.at(0));
    waitUntil([&] { return bench.idle(); });
    bench.workspace->setSamples({toPath(arguments.at(1))});
    bench.calibrate();
    waitUntil([&] { return !bench.workspace->previews().preview().points.empty(); });
    return {{"plot", bench.window->findChild<AccuracyPlot*>()->title().toStdString()}};
}

Json browse(Bench& bench, const QStringList& arguments)
{
    auto* view = bench.window->findChild<QTreeView*>("checkpoints");
    const QAbstractItemModel& rows = *view->model();
    QElapsedTimer clock;
    clock.start();
    bench.enter("checkpointFolder", arguments.at(0));
    waitUntil([&] { return rows.rowCount() > 0; });
    view->viewport()->repaint();
    Json result{{"first_rows", clock.elapsed()}};
    waitUntil([&] {
        return !rows.index(rows.rowCount() - 1, CheckpointModel::TrainingColumn)
                    .data()
                    .toString()
                    .isEmpty();
    });
    result["all_facts"] = clock.elapsed();
    wait(2500); // through a refresh
    result["longest_stall"] = bench.longestStall;
    return result;
}

Json openWeightsFile(Bench& bench, const QStringList& arguments)
{
    peakMemory();
    const double empty = peakMemory();
    QElapsedTimer clock;
    clock.start();
    bench.workspace->open(arguments.at(0));
    waitUntil([&] { return bench.idle(); });
    bench.window->repaint();
    Json result{{"tree", clock.elapsed()}, {"empty_mb", empty}};
    bench.workspace->select(arguments.at(1).toStdString());
    const auto* plot = bench.window->findChild<HistogramPlot*>("weightHistogram");
    result["histogram"] = waitUntil([&] { return plot->caption().startsWith("from"); });
    result["added_mb"] = peakMemory() - empty;
    return result;
}

/// From the end of the pause after typing, until the rows are painted.
Json timeFilter(Bench& bench, const QStringList& arguments)
{
    bench.workspace->open(arguments.at(0));
    waitUntil([&] { return bench.idle(); });
    Json result{{"modules", bench.workspace->tree()->modules().size()}};
    const auto* view = bench.window->findChild<QTreeView*>("modules");
    for (const QString& text : arguments.mid(1)) {
        wait(300);
        QElapsedTimer clock;
        clock.start();
        bench.enter("moduleFilter", text);
        view->viewport()->repaint();
        result["times"].push_back(clock.elapsed());
        int rows = 0;
        for (QModelIndex row = view->model()->index(0, 0); row.isValid();
             row = view->indexBelow(row)) {
            ++rows;
        }
        result["rows"].push_back(rows);
    }
    return result;
}

Json calibrateOnce(Bench& bench, const QStringList& arguments)
{
    Workspace& workspace = *bench.workspace;
    workspace.open(arguments.at(0), {toPath(arguments.at(1)), toPath(arguments.at(2)), true});
    waitUntil([&] { return bench.idle(); });
    QElapsedTimer clock;
    clock.start();
    bench.calibrate();
    waitUntil([&] { return !workspace.previews().preview().points.empty(); });
    Json result{{"first_point", clock.elapsed()}};
    workspace.select(workspace.previews().preview().layerErrors.at(1).modulePath);
    waitUntil([&] { return workspace.previews().isCalibrated(); });
    result["calibration"] = clock.elapsed();
    return result;
}

/// From the end of the calibration, beside a pass of the float model over the same files.
Json timeFinalPlot(Bench& bench, const QStringList& arguments)
{
    Json result = calibrateOnce(bench, arguments);
    result["final_plot"] = waitUntil([&] { return bench.idle(); });
    const Workspace& workspace = *bench.workspace;
    const SourceModel& model = *workspace.sourceModel();
    const Samples samples =
        openSamples(model, workspace.sampleChoice(), workspace.recipe(), {}).evaluation;
    result["is_whole"] =
        workspace.previews().preview().points.back().quality.samples == samples.size();
    const std::unique_ptr<Runner> reference = model.reference();
    QElapsedTimer clock;
    clock.start();
    samples.forEachBatch(workspace.recipe().batchSize, {},
                         [&](const Batch& batch) { batch.answerOf(*reference, {}); });
    result["float_pass"] = clock.elapsed();
    return result;
}

Json timeCalibration(Bench& bench, const QStringList& arguments)
{
    std::unique_ptr<Workspace>& workspace = bench.workspace;
    const auto idle = [&] { return bench.idle(); };
    Json result = calibrateOnce(bench, arguments);
    wait(3000);
    workspace->setTicked(workspace->selectedModule(), false);
    waitUntil([&] { return !workspace->previews().preview().points.empty(); });

    qint64 slowestStop = 0;
    for (const int delay : {0, 30, 300, 700, 1200, 1800, 2500}) {
        wait(delay);
        workspace->jobs().stop();
        slowestStop = std::max(slowestStop, waitUntil(idle));
        bench.calibrate();
    }
    result["slowest_stop"] = slowestStop;
    wait(1500);
    result["longest_stall"] = bench.longestStall;

    QElapsedTimer closing;
    closing.start();
    result["closed_in_mid_run"] = !idle();
    bench.window->close();
    bench.window.reset();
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
        const std::map<QString, decltype(&browse)> scenarios{
            {"calibrate", timeCalibration}, {"calibrate-once", calibrateOnce},
            {"by-name", openByName},        {"browse", browse},
            {"filter", timeFilter},         {"weights", openWeightsFile},
            {"final-plot", timeFinalPlot}};
        const QStringList arguments = QApplication::arguments();
        Bench bench;
        std::cout << scenarios.at(arguments.value(1))(bench, arguments.mid(2)).dump() << '\n';
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
