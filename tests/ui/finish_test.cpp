#include "engine/core/scratch_folder.h"
#include "engine/export/summary.h"
#include "ui/driver.h"
#include "ui/plots/chart_plot.h"
#include "ui/preferences.h"

#include <QAccessible>
#include <QApplication>
#include <QDialog>
#include <QDockWidget>
#include <QSettings>

using namespace bitpress;
using namespace bitpress::test;
using namespace bitpress::ui;

namespace {

bool isPartOfAControl(const QWidget* widget)
{
    const QObject* parent = widget->parent();
    return widget->window()->windowType() == Qt::Popup || parent->inherits("QComboBox") ||
           parent->inherits("QAbstractSpinBox") || widget->inherits("QTabBar");
}

/// The controls without a name for screen readers, and the options without a tooltip.
QStringList unexplainedIn(const QWidget& window)
{
    QStringList faults;
    for (QWidget* widget : window.findChildren<QWidget*>()) {
        if ((widget->focusPolicy() & Qt::TabFocus) == 0 || widget->focusProxy() != nullptr ||
            isPartOfAControl(widget)) {
            continue;
        }
        const QString place = QString("%1 %2 in %3")
                                  .arg(widget->metaObject()->className(), widget->objectName(),
                                       widget->parent()->metaObject()->className());
        const QAccessibleInterface* spoken = QAccessible::queryAccessibleInterface(widget);
        // A combo box without a name of its own gives its value as its name.
        const bool named = widget->inherits("QComboBox")
                               ? !widget->accessibleName().isEmpty() ||
                                     !spoken->relations(QAccessible::Label).isEmpty()
                               : !spoken->text(QAccessible::Name).isEmpty();
        const bool isOption = widget->inherits("QComboBox") ||
                              widget->inherits("QAbstractSpinBox") ||
                              widget->inherits("QCheckBox") || widget->inherits("QLineEdit");
        if (!named || (isOption && widget->toolTip().isEmpty())) {
            faults.append((named ? "no tooltip: " : "no name: ") + place);
        }
    }
    return faults;
}

Chart twoPoints()
{
    return {msg("Size"),
            msg("size, MB"),
            msg("Error"),
            false,
            {{msg("float"), 0, {{1, 2, 1, 3}, {4, 6, 5, 7}}}}};
}

} // namespace

class FinishTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup()
    {
        installLanguage("en");
        QLocale::setDefault(QLocale::system());
        QSettings().remove("layout");
    }

    void everyControlHasANameAndEveryOptionATooltip()
    {
        Driver driver;
        QVERIFY(driver.openExample());
        for (const char* action :
             {"data", "export", "auto", "compare", "settings", "about", "python"}) {
            driver.find<QAction>(action)->trigger();
        }
        QCOMPARE(driver.window.findChildren<QDialog*>().size(), 6);
        const QStringList faults = unexplainedIn(driver.window);
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join('\n')));
    }

    void numbersFollowTheLanguageOnScreenButNotInFiles()
    {
        const ScratchFolder folder;
        installLanguage("de");
        Driver driver;
        QVERIFY(driver.open(fixture("residual.pt2"), fixture("residual.npz")));
        QCOMPARE(driver.find<QAction>("calibrate")->iconText(), "Kalibrieren");
        driver.exportTo(folder.path() / "bundle");
        QVERIFY(driver.waitForRuns());
        const QRegularExpression withComma(R"(\d,\d kB)");
        QVERIFY(driver.find<QLabel>("headline")->text().contains(withComma));
        const QString report = toQString(readFile(folder.path() / "bundle/report.txt"));
        QVERIFY(!report.contains(withComma) && report.contains("of float"));

        VERIFY_CONTAINS(translated(describeMeasuring(1, "X", false)), "1 Beispiel,");
        VERIFY_CONTAINS(translated(describeMeasuring(2, "X", false)), "2 Beispielen");
        installLanguage("zh_CN");
        VERIFY_CONTAINS(translated(describeMeasuring(2, "X", false)), "样本");
    }

    void plotsFollowTheTheme()
    {
        ChartPlot plot;
        plot.showChart(twoPoints());
        for (const theme::Mode mode : {theme::Mode::Dark, theme::Mode::Light}) {
            theme::apply(mode);
            QCoreApplication::sendPostedEvents();
            const bool isDark = plot.toPixmap().toImage().pixelColor(1, 1).lightness() < 128;
            QCOMPARE(isDark, mode == theme::Mode::Dark);
            QCOMPARE(plot.xAxis->labelColor().lightness() > 128, isDark);
        }
    }

    void plotsZoomAndExport()
    {
        const ScratchFolder folder;
        ChartPlot plot;
        plot.resize(400, 300);
        plot.showChart(twoPoints());
        const QCPRange whole = plot.xAxis->range();
        plot.actions().at(0)->trigger();
        QVERIFY(plot.xAxis->range().size() < whole.size());
        plot.actions().at(2)->trigger();
        QCOMPARE(plot.xAxis->range(), whole);

        QVERIFY(plot.exportTo(toQString(folder.path() / "plot.png")));
        QCOMPARE(QImage(toQString(folder.path() / "plot.png")).size(), QSize(800, 600));
        QVERIFY(plot.exportTo(toQString(folder.path() / "plot.pdf")));
        QVERIFY(readFile(folder.path() / "plot.pdf").starts_with("%PDF"));
        QVERIFY(!plot.exportTo(toQString(folder.path() / "absent/plot.pdf")));
        QVERIFY(plot.exportTo(toQString(folder.path() / "plot.png")));
        fs::copy(fixture("images/cat/0.jpg"), folder.path() / "sample.png");
        QVERIFY(!plot.exportTo(toQString(folder.path() / "sample.png")));
    }

    void docksAreRememberedAndReset()
    {
        {
            Driver driver;
            QVERIFY(driver.openExample());
            driver.window.addDockWidget(Qt::LeftDockWidgetArea,
                                        driver.find<QDockWidget>("layerDock"));
            driver.find<QDockWidget>("checkpointDock")->close();
            driver.window.close();
        }
        Driver driver;
        QVERIFY(driver.openExample());
        auto* layer = driver.find<QDockWidget>("layerDock");
        QCOMPARE(driver.window.dockWidgetArea(layer), Qt::LeftDockWidgetArea);
        QVERIFY(driver.find<QDockWidget>("checkpointDock")->isHidden());
        driver.find<QAction>("resetLayout")->trigger();
        QCOMPARE(driver.window.dockWidgetArea(layer), Qt::RightDockWidgetArea);
        QVERIFY(driver.find<QDockWidget>("checkpointDock")->isVisible());
    }
};

const Registration registeredFinishTest(create<FinishTest>);

#include "finish_test.moc"
