#include "ui/compare/compare_window.h"

#include "engine/data/image.h"
#include "engine/data/sound.h"
#include "engine/reports/comparison_charts.h"
#include "engine/reports/comparison_grids.h"
#include "engine/reports/differences.h"
#include "ui/compare/compare_form.h"
#include "ui/compare/sample_browser.h"
#include "ui/compare/try_tab.h"
#include "ui/compare/twin_trees.h"
#include "ui/dialogs/consent_box.h"
#include "ui/panels/error_banner.h"
#include "ui/plots/chart_plot.h"
#include "ui/text.h"
#include "ui/theme.h"
#include "ui/views/grid_view.h"
#include "ui/views/progress_line.h"

#include <QFileDialog>
#include <QLabel>
#include <QMimeData>
#include <QPushButton>
#include <QScrollArea>
#include <QShortcut>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabWidget>

namespace bitpress::ui {
namespace {

constexpr int mostRowsWithoutScrolling = 6;
constexpr int tallestNotices = 72;

QScrollArea* noticeArea()
{
    auto* area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setAccessibleName(CompareWindow::tr("Notes"));
    return area;
}

void showNotices(QScrollArea& area, std::vector<Notice> notices)
{
    std::ranges::stable_sort(notices, std::greater(), &Notice::level);
    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(3);
    for (const Notice& notice : notices) {
        layout->addWidget(noticeLabel(notice));
    }
    layout->addStretch();
    area.setWidget(content);
    area.setVisible(!notices.empty());
}

} // namespace

CompareWindow::CompareWindow(QWidget* parent)
    : QWidget(parent, Qt::Window), m_form(new CompareForm),
      m_busyCaution(noticeLabel(tr("The main window is working, which would distort the times."),
                                theme::orange)),
      m_pages(new QStackedWidget), m_tabs(new QTabWidget), m_try(new TryTab(m_session, *m_form))
{
    setWindowTitle(tr("Compare"));
    setAcceptDrops(true);
    theme::resizeWithinScreen(this, {1260, 760});
    m_busyCaution->hide();
    m_tabs->setObjectName("compareTabs");
    m_tabs->setAccessibleName(tr("Results"));
    m_tabs->addTab(createOverview(), tr("&Overview"));
    m_tabs->addTab(new TwinTrees(m_session), tr("Mod&ules"));
    m_tabs->addTab(createRecipes(), tr("R&ecipes"));
    m_tabs->addTab(createTimes(), tr("&Time"));
    auto* samples = new SampleBrowser(m_session);
    m_tabs->addTab(samples, tr("&Samples"));
    m_tabs->addTab(m_try, tr("Tr&y it"));
    m_pages->addWidget(createStartPage());
    m_pages->addWidget(m_tabs);
    auto* banner = new ErrorBanner;

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_form);
    layout->addWidget(m_busyCaution);
    layout->addWidget(banner);
    layout->addWidget(m_pages, 1);
    layout->addLayout(createButtons());

    connect(new QShortcut(QKeySequence::Close, this), &QShortcut::activated, this, &QWidget::close);
    connect(&m_session, &CompareSession::started, banner, &QWidget::hide);
    connect(&m_session, &CompareSession::failed, banner, &ErrorBanner::showError);
    connect(&m_session, &CompareSession::comparisonChanged, this, &CompareWindow::showTabs);
    connect(&m_session, &CompareSession::tried, this,
            [this, samples] { m_tabs->setCurrentWidget(samples); });
    connect(&m_session, &CompareSession::consentNeeded, this, std::bind_front(askForConsent, this));
}

QWidget* CompareWindow::createStartPage()
{
    QLabel* hint =
        hintLabel(tr("Add the float model and its bundles, choose samples, and press Compare."));
    hint->setAlignment(Qt::AlignCenter);
    auto* prompts = new QPushButton(tr("Tr&y a Prompt or a Clip"));
    prompts->setObjectName("tryPrompts");
    prompts->setToolTip(tr("For models that chat, translate or transcribe. It needs no samples."));
    connect(prompts, &QPushButton::clicked, this, &CompareWindow::showTabs);
    connect(&m_session, &CompareSession::started, hint,
            [hint] { hint->setText(tr("Comparing…")); });
    connect(&m_session, &CompareSession::finished, hint,
            [hint, text = hint->text()] { hint->setText(text); });
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->addStretch();
    layout->addWidget(hint);
    layout->addWidget(prompts, 0, Qt::AlignHCenter);
    layout->addStretch();
    return page;
}

void CompareWindow::showTabs()
{
    const std::shared_ptr<const Comparison>& comparison = m_session.comparison();
    const bool wasOnlyTrying = !m_tabs->isTabVisible(0);
    for (int tab = 0; tab < m_tabs->count(); ++tab) {
        m_tabs->setTabVisible(tab, m_tabs->widget(tab) == m_try
                                       ? !comparison || comparison->generates
                                       : comparison != nullptr);
    }
    m_pages->setCurrentWidget(m_tabs);
    if (!comparison) {
        m_tabs->setCurrentWidget(m_try);
        m_try->setFocus();
    } else if (wasOnlyTrying) {
        m_tabs->setCurrentIndex(0);
    }
}

QLayout* CompareWindow::createButtons()
{
    auto* progress = new ProgressLine;
    auto* report = new QPushButton(theme::icon("export"), tr("Sa&ve Report…"));
    auto* start = new QPushButton(theme::icon("compare"), tr("&Compare"));
    report->setObjectName("saveReport");
    report->setToolTip(tr(
        "HTML and PDF are for people, and hold the worst samples; CSV and JSON are for programs"));
    start->setObjectName("startComparison");
    start->setToolTip(tr("Run every model on the samples, then time and profile them"));
    progress->showIdle({});
    auto* row = new QHBoxLayout;
    row->addWidget(progress, 1);
    row->addWidget(report);
    row->addWidget(start);

    const auto enable = [=, this] {
        start->setEnabled(!m_session.isBusy() && m_form->isComplete());
        report->setEnabled(!m_session.isBusy() && m_session.comparison());
    };
    connect(start, &QPushButton::clicked, this, &CompareWindow::compare);
    connect(report, &QPushButton::clicked, this, &CompareWindow::chooseReport);
    connect(progress, &ProgressLine::stopRequested, &m_session, &CompareSession::stop);
    connect(&m_session, &CompareSession::started, progress, &ProgressLine::showBusy);
    connect(&m_session, &CompareSession::progressed, progress, &ProgressLine::showProgress);
    connect(&m_session, &CompareSession::finished, progress, &ProgressLine::showIdle);
    connect(&m_session, &CompareSession::started, this, enable);
    connect(&m_session, &CompareSession::finished, this, enable);
    connect(m_form, &CompareForm::changed, this, enable);
    enable();
    return row;
}

QWidget* CompareWindow::createOverview()
{
    auto* table = new GridView(tr("Overview"));
    table->setObjectName("overview");
    QLabel* caption = hintLabel();
    auto* bySize = new ChartPlot;
    auto* byLatency = new ChartPlot;
    QScrollArea* notices = noticeArea();
    auto* page = new QWidget;
    auto* layout = new QGridLayout(page);
    layout->addWidget(caption, 0, 0, 1, 2);
    layout->addWidget(table, 1, 0, 1, 2);
    layout->addWidget(bySize, 2, 0);
    layout->addWidget(byLatency, 2, 1);
    layout->addWidget(notices, 3, 0, 1, 2);
    layout->setRowStretch(2, 1);
    connect(&m_session, &CompareSession::comparisonChanged, this, [=, this] {
        const Comparison& comparison = *m_session.comparison();
        const Grid grid = overviewOf(comparison);
        caption->setText(translated(grid.caption));
        table->showGrid(grid);
        table->fitHeightTo(std::min(static_cast<int>(grid.rows.size()), mostRowsWithoutScrolling));
        bySize->showChart(accuracyAgainstSize(comparison));
        byLatency->showChart(accuracyAgainstLatency(comparison));
        showNotices(*notices, comparison.notices);
        notices->setFixedHeight(
            std::clamp(notices->widget()->heightForWidth(m_form->width() - 40), 0, tallestNotices));
    });
    return page;
}

QWidget* CompareWindow::createRecipes()
{
    auto* table = new GridView(tr("Recipes"));
    table->setObjectName("recipeDifferences");
    QLabel* caption = hintLabel();
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->addWidget(caption);
    layout->addWidget(table);
    connect(&m_session, &CompareSession::comparisonChanged, this, [=, this] {
        const Grid grid = recipeDifferences(m_session.comparison()->models);
        caption->setText(grid.rows.empty() ? QString() : translated(grid.caption));
        table->setHint(translated(grid.caption));
        table->showGrid(grid);
    });
    return page;
}

QWidget* CompareWindow::createTimes()
{
    auto* kinds = new GridView(tr("Where the time goes"));
    auto* layers = new GridView(tr("Time by layer"));
    layers->setObjectName("timeByLayer");
    layers->setHint(tr("Only ONNX files and float models can be profiled."));
    QLabel* caption = hintLabel();
    QLabel* question = plainLabel(tr("Why is it not faster?"));
    theme::makeHeading(question);
    QScrollArea* findings = noticeArea();
    auto* page = new QWidget;
    auto* layout = new QGridLayout(page);
    layout->addWidget(caption, 0, 0);
    layout->addWidget(kinds, 1, 0);
    layout->addWidget(layers, 2, 0);
    layout->addWidget(question, 0, 1);
    layout->addWidget(findings, 1, 1, 2, 1);
    layout->setColumnStretch(0, 2);
    layout->setColumnStretch(1, 1);
    connect(&m_session, &CompareSession::comparisonChanged, this, [=, this] {
        const Comparison& comparison = *m_session.comparison();
        const Grid grid = timeByKind(comparison);
        caption->setText(translated(grid.caption));
        kinds->showGrid(grid);
        kinds->fitHeightTo(static_cast<int>(grid.rows.size()));
        layers->showGrid(timeByLayer(comparison));
        std::vector<Notice> notices;
        for (const Message& finding : speedFindings(comparison)) {
            notices.push_back({Notice::Level::Note, finding});
        }
        showNotices(*findings, notices);
        question->setVisible(!notices.empty());
    });
    return page;
}

void CompareWindow::chooseReport()
{
    auto* dialog = new QFileDialog(this, tr("Save the report"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters({QStringLiteral("HTML (*.html)"), QStringLiteral("PDF (*.pdf)"),
                            QStringLiteral("CSV (*.csv)"), QStringLiteral("JSON (*.json)")});
    dialog->setDefaultSuffix(QStringLiteral("html"));
    dialog->selectFile(QStringLiteral("comparison.html"));
    connect(dialog, &QFileDialog::filterSelected, dialog, [dialog](const QString& filter) {
        dialog->setDefaultSuffix(filter.section(u' ', 0, 0).toLower());
    });
    connect(dialog, &QFileDialog::fileSelected, this,
            [this](const QString& file) { m_session.saveReport(toPath(file)); });
    dialog->open();
}

bool CompareWindow::hasSomethingNew() const
{
    const ComparisonRequest request = m_form->request();
    return m_form->isComplete() && request.sources.size() > 1 && !m_session.isBusy() &&
           (request.sources != m_asked.sources ||
            request.evaluation.samples != m_asked.evaluation.samples);
}

void CompareWindow::compare()
{
    m_asked = m_form->request();
    m_session.compare(m_asked);
}

void CompareWindow::setMachineBusy(bool busy)
{
    m_busyCaution->setVisible(busy);
}

void CompareWindow::closeEvent(QCloseEvent* event)
{
    m_session.stop();
    event->accept();
}

void CompareWindow::dragEnterEvent(QDragEnterEvent* event)
{
    event->setAccepted(std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile));
}

void CompareWindow::dropEvent(QDropEvent* event)
{
    for (const QUrl& url : event->mimeData()->urls()) {
        const QString path = QDir::cleanPath(url.toLocalFile());
        const fs::path file = toPath(path);
        const std::shared_ptr<const Comparison>& comparison = m_session.comparison();
        if (hasSoundEnding(file) && (!comparison || comparison->generates)) {
            showTabs();
            m_tabs->setCurrentWidget(m_try);
            m_try->askAbout(file);
        } else if ((hasImageEnding(file) || hasSoundEnding(file)) && comparison) {
            m_session.tryFile(file);
        } else {
            m_form->addSource(path);
        }
    }
}

} // namespace bitpress::ui
