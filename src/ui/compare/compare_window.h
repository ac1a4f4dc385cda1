#pragma once

#include "ui/compare/compare_session.h"

#include <QWidget>

class QStackedWidget;
class QTabWidget;

namespace bitpress::ui {

class CompareForm;
class TryTab;

/// Compares any number of models, in a window and on a thread of its own.
class CompareWindow : public QWidget {
    Q_OBJECT

public:
    explicit CompareWindow(QWidget* parent = nullptr);

    CompareSession& session() { return m_session; }
    CompareForm& form() { return *m_form; }
    /// Whether the form has two models or more and samples, which have not just been compared.
    bool hasSomethingNew() const;
    void compare();
    /// Without a comparison, only the tab for prompts has anything to show.
    void showTabs();
    /// Shows or hides the warning that other work would distort the timings.
    void setMachineBusy(bool busy);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QLayout* createButtons();
    QWidget* createStartPage();
    QWidget* createOverview();
    QWidget* createTimes();
    QWidget* createRecipes();
    void chooseReport();

    CompareSession m_session;
    CompareForm* m_form;
    QWidget* m_busyCaution;
    QStackedWidget* m_pages;
    QTabWidget* m_tabs;
    TryTab* m_try;
    ComparisonRequest m_asked;
};

} // namespace bitpress::ui
