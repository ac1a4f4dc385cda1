#pragma once

#include "support/support.h"
#include "ui/main_window.h"
#include "ui/panels/error_banner.h"
#include "ui/text.h"

#include <QAbstractButton>
#include <QAction>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QToolBar>

namespace bitpress::ui {

constexpr int patience = 120'000; // ms; only a hang gets near it

inline void choose(QComboBox* choice, const QString& text)
{
    choice->setCurrentIndex(choice->findText(text, Qt::MatchStartsWith));
    QVERIFY2(choice->currentIndex() >= 0, qPrintable(text));
    emit choice->activated(choice->currentIndex());
}

/// As a user does who goes past the goals.
inline void chooseByScheme(QComboBox* goals, const QString& text)
{
    choose(goals, "By scheme");
    auto* menu = goals->findChild<QMenu*>();
    QVERIFY(menu->isVisible());
    for (QAction* action : menu->actions()) {
        if (action->text().startsWith(text)) {
            QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
        }
    }
    QVERIFY(goals->currentText().startsWith(text));
}

/// The real window, operated by mouse and keyboard.
struct Driver {
    Workspace workspace;
    MainWindow window{workspace};

    Driver() { window.show(); }

    template <typename Widget>
    Widget* find(const char* name = nullptr)
    {
        return window.findChild<Widget*>(name);
    }

    void click(const char* button)
    {
        QTest::mouseClick(find<QAbstractButton>(button), Qt::LeftButton);
    }

    void clickTool(const char* action)
    {
        QTest::mouseClick(find<QToolBar>("steps")->widgetForAction(find<QAction>(action)),
                          Qt::LeftButton);
    }

    void type(const char* field, const fs::path& text)
    {
        find<QLineEdit>(field)->clear();
        QTest::keyClicks(find<QLineEdit>(field), toQString(text));
    }

    bool waitUntilIdle()
    {
        return QTest::qWaitFor([this] { return workspace.jobs().activity() == Activity::Idle; },
                               patience);
    }

    bool openExample()
    {
        click("example");
        return waitUntilIdle() && workspace.sourceModel();
    }

    bool calibrateUntilFirstPoint()
    {
        clickTool("calibrate");
        return QTest::qWaitFor([this] { return !workspace.previews().preview().points.empty(); },
                               patience);
    }

    /// Through the dialog, with `button` in place of Export if it is given.
    void exportTo(const fs::path& folder, const char* button = "confirmExport")
    {
        clickTool("export");
        type("bundleFolder", folder);
        click(button);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    bool waitForRuns()
    {
        const auto isPending = [](const Run& run) {
            return run.state == Run::State::Queued || run.state == Run::State::Running;
        };
        return QTest::qWaitFor(
                   [&] { return std::ranges::none_of(workspace.project().runs, isPending); },
                   patience) &&
               waitUntilIdle();
    }

    bool open(const fs::path& model, const fs::path& samples)
    {
        workspace.open(toQString(model), {samples, {}, true});
        return waitUntilIdle() && workspace.sourceModel();
    }

    QString visibleErrors()
    {
        QString text;
        for (const ErrorBanner* banner : window.findChildren<ErrorBanner*>()) {
            for (const QLabel* label : banner->findChildren<QLabel*>()) {
                text += label->isVisible() ? label->text() : QString();
            }
        }
        return text;
    }
};

} // namespace bitpress::ui
