// Starts, stops, switches and closes in random order. `./run stress threads` runs this under the
// thread sanitizer.

#include "engine/core/scratch_folder.h"
#include "ui/driver.h"
#include "ui/plots/plot.h"

#include <QPixmapCache>

#include <random>

#include <malloc.h>

using namespace bitpress;
using namespace bitpress::test;
using namespace bitpress::ui;

namespace {

constexpr int stepCount = 200;
constexpr int stepsBetweenRests = 10;
// Less than the "wide" model's float weights, or three copies of its int8 ones.
constexpr int64_t mostGrowth = 3'000'000;

// They have no module's name in common.
const std::array<std::string, 3> models{"residual", "stack", "wide"};

/// Without the bounded pools whose content is a matter of chance.
int64_t bytesInUse()
{
    QPixmapCache::clear(); // the style's drawings, which a timer thins out
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<int64_t>(heap.uordblks + heap.hblkhd);
}

class Stress {
public:
    explicit Stress(unsigned seed) : m_random(seed) { newWindow(); }

    QStringList faults;
    int previewsChecked = 0;
    int interruptions = 0;

    void step(bool mayCloseWindow)
    {
        Workspace& workspace = m_driver->workspace;
        interruptions += workspace.jobs().activity() != Activity::Idle ? 1 : 0;
        const unsigned choice = m_random() % 16;
        if (choice < 2 || (!workspace.sourceModel() && choice < 10)) {
            open(models.at(m_random() % models.size()));
        } else if (choice < 7) {
            calibrate(/*untilFirstPoint=*/choice % 2 == 0);
        } else if (choice < 9) {
            workspace.editTargets("", [scheme = anyScheme()](Target& t) { t.scheme = scheme; });
        } else if (choice < 11) {
            workspace.jobs().stop();
            m_lastOpened.reset();
        } else if (choice < 13) {
            workspace.queue().exportBundle({{m_folder.path() / std::to_string(++m_exports)}});
        } else if (choice == 13) {
            workspace.analysis().diagnose();
        } else if (choice == 14 || !mayCloseWindow) {
            workspace.openProject({});
            m_lastOpened = "";
        } else {
            newWindow();
        }
        QTest::qWait(static_cast<int>(m_random() % 3 == 0 ? 0 : m_random() % 60));
    }

    /// Lets the work end. What is then on show must be what the present settings give.
    bool rest()
    {
        const Workspace& workspace = m_driver->workspace;
        if (!m_driver->waitForRuns()) {
            return false;
        }
        if (m_lastOpened && workspace.title().toStdString() != *m_lastOpened) {
            faults << "shows " + workspace.title() + " in place of " + toQString(*m_lastOpened);
        }
        for (const Run& run : workspace.project().runs) {
            if (run.state == Run::State::Done) {
                verifyBundle(run.options.destination.folder);
            }
        }
        return true;
    }

    /// Every kind of work on every model, so that the libraries' caches are full.
    bool warmUp()
    {
        Workspace& workspace = m_driver->workspace;
        for (const std::string& name : models) {
            open(name);
            for (const Scheme scheme : schemesTried) {
                m_driver->waitUntilIdle();
                workspace.editTargets("", [&](Target& target) { target.scheme = scheme; });
                workspace.previews().calibrate();
                m_driver->waitUntilIdle();
                workspace.queue().exportBundle({{m_folder.path() / std::to_string(++m_exports)}});
                m_driver->waitForRuns();
            }
            workspace.analysis().diagnose();
            m_driver->waitUntilIdle();
        }
        return rest();
    }

    /// With the same small model open each time, and the worker past its earlier jobs.
    int64_t settledBytes()
    {
        m_driver->workspace.openProject({});
        open("stack");
        rest();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        // A plot has up to 2.5 MB of pixels, or none, by when it was last drawn.
        const auto plots = m_driver->window.findChildren<Plot*>();
        for (Plot* plot : plots) {
            plot->setViewport({0, 0, 1, 1});
            plot->replot();
        }
        const int64_t bytes = bytesInUse();
        for (Plot* plot : plots) {
            plot->setViewport(plot->rect());
        }
        return bytes;
    }

private:
    static constexpr std::array schemesTried{Scheme::Int8Static, Scheme::Int8WeightOnly,
                                             Scheme::Float16};

    Scheme anyScheme() { return schemesTried.at(m_random() % schemesTried.size()); }

    void open(const std::string& name)
    {
        m_driver->workspace.open(toQString(fixture(name + ".pt2")),
                                 {fixture(name + ".npz"), {}, true});
        m_lastOpened = name;
    }

    void calibrate(bool untilFirstPoint)
    {
        Workspace& workspace = m_driver->workspace;
        const auto waitFor = [&](const std::function<bool()>& condition) {
            const auto isOver = [&] {
                return condition() || workspace.jobs().activity() == Activity::Idle;
            };
            if (untilFirstPoint && !QTest::qWaitFor(isOver, patience)) {
                faults << "a hang";
            }
        };
        waitFor([&] { return workspace.canWork(); });
        workspace.previews().calibrate();
        waitFor([&] { return !workspace.previews().preview().points.empty(); });
    }

    void newWindow()
    {
        if (m_driver) {
            m_driver->window.close();
        }
        m_driver.reset();
        m_driver = std::make_unique<Driver>();
        m_lastOpened = "";
        const Workspace* workspace = &m_driver->workspace;
        QObject* window = &m_driver->window;
        QObject::connect(&workspace->previews(), &Previews::previewChanged, window,
                         [this] { checkPreview(); });
        QObject::connect(
            &workspace->analysis(), &Analysis::diagnosisChanged, window, [this, workspace] {
                for (const DiagnosedLayer& layer : workspace->analysis().diagnosis().layers) {
                    checkOwned(layer.sensitivity.modulePath);
                }
            });
        QObject::connect(&workspace->jobs(), &Jobs::failed, window,
                         [this](ErrorArea, const Error& error) { faults << error.what(); });
    }

    void checkOwned(const std::string& modulePath)
    {
        const ModuleTree* tree = m_driver->workspace.tree();
        if (tree == nullptr || !tree->find(modulePath)) {
            faults << "a result for another model's " + toQString(modulePath);
        }
    }

    /// Only float16 gets above 60 dB, so the figure tells which scheme it was measured for.
    void checkPreview()
    {
        const Workspace& workspace = m_driver->workspace;
        for (const LayerError& error : workspace.previews().preview().layerErrors) {
            checkOwned(error.modulePath);
        }
        for (const PreviewPoint& point : workspace.previews().preview().points) {
            ++previewsChecked;
            const bool isHalf = workspace.recipe().targets.at(0).scheme == Scheme::Float16;
            if ((point.quality.sqnr.value > 60) != isHalf) {
                faults << QString("a preview of %1 dB for other settings")
                              .arg(point.quality.sqnr.value);
            }
        }
    }

    std::mt19937 m_random;
    ScratchFolder m_folder;
    std::unique_ptr<Driver> m_driver;
    /// Empty for no model; nothing if a stop may have come before it was open.
    std::optional<std::string> m_lastOpened;
    int m_exports = 0;
};

} // namespace

class StressTest : public QObject {
    Q_OBJECT

private slots:
    void nothingHangsGoesStaleOrGrows()
    {
        Stress stress(qEnvironmentVariableIntValue("BITPRESS_SEED"));
        QVERIFY(stress.warmUp());
        const int64_t before = stress.settledBytes();
        stress.previewsChecked = 0;
        for (int step = 1; step <= stepCount; ++step) {
            // One window lasts through the second half, so that what it hoards is counted.
            stress.step(step <= stepCount / 2);
            QVERIFY(step % stepsBetweenRests != 0 || stress.rest());
        }
        const int previewsChecked = stress.previewsChecked;
        QVERIFY(stress.warmUp());
        const int64_t growth = stress.settledBytes() - before;
        qInfo("%d steps came during work, %d previews were checked, the heap grew by %ld bytes",
              stress.interruptions, previewsChecked, growth);
        QCOMPARE(stress.faults, QStringList());
        QVERIFY(stress.interruptions > 0 && previewsChecked > 0);
        QCOMPARE_LT(growth, mostGrowth);
    }
};

const Registration registeredStressTest(create<StressTest>);

#include "stress_test.moc"
