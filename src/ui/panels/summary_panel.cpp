#include "ui/panels/summary_panel.h"

#include "engine/core/text.h"
#include "engine/plan/plan_notices.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QDesktopServices>
#include <QFormLayout>
#include <QLabel>
#include <QLocale>
#include <QPushButton>
#include <QScrollBar>
#include <QUrl>
#include <QVBoxLayout>

namespace bitpress::ui {

SummaryPanel::SummaryPanel(const Workspace& workspace, QWidget* parent)
    : QScrollArea(parent), m_workspace(workspace)
{
    setAccessibleName(tr("Summary"));
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setBackgroundRole(QPalette::Base);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(280);
    connect(&workspace, &Workspace::planChanged, this, &SummaryPanel::refresh);
    connect(&workspace.previews(), &Previews::previewChanged, this, &SummaryPanel::refresh);
    connect(&workspace, &Workspace::resultsChanged, this, &SummaryPanel::refresh);
    connect(&workspace.analysis(), &Analysis::diagnosisChanged, this, &SummaryPanel::refresh);
    connect(&workspace.analysis(), &Analysis::searchChanged, this, &SummaryPanel::refresh);
    refresh();
}

void SummaryPanel::refresh()
{
    const int scrolled = verticalScrollBar()->value();
    auto* content = new QWidget;
    m_rows = new QFormLayout(content);
    m_rows->setContentsMargins(10, 6, 10, 6);
    m_rows->setVerticalSpacing(3);
    m_rows->setHorizontalSpacing(12);
    m_rows->setLabelAlignment(Qt::AlignLeft | Qt::AlignTop);
    const auto& exported = m_workspace.exported();
    const auto& search = m_workspace.analysis().searchResult();
    if (exported && !exported->outdated && m_workspace.jobs().activity() != Activity::Searching) {
        showExport(*exported);
    } else if (const Candidate* candidate = shownCandidate(); candidate != nullptr && search) {
        showCandidate(*search, *candidate);
    } else if (m_workspace.plan()) {
        showEstimate(*m_workspace.plan());
    } else if (m_workspace.weights()) {
        showWeights(*m_workspace.weights());
    }
    setWidget(content);
    content->setAutoFillBackground(false);
    verticalScrollBar()->setValue(scrolled);
}

void SummaryPanel::addVerdict(const QString& headline, const QString& figures, const QColor& colour)
{
    QLabel* title = noticeLabel(headline, colour);
    title->setObjectName("verdict");
    theme::makeHeading(title, 1.2);
    auto* strip = new QVBoxLayout;
    strip->setSpacing(0);
    strip->addWidget(title);
    strip->addWidget(noticeLabel(figures, colour));
    m_rows->addRow(strip);
}

void SummaryPanel::addForecast(const Losses& losses)
{
    const Recipe& recipe = m_workspace.recipe();
    const Verdict verdict = losses.verdict(recipe.maxDrop);
    if (!verdict.budget || !verdict.loss) {
        return;
    }
    const QString figures = tr("Simulated: %1").arg(translated(summarize(verdict).value));
    if (verdict.kind == Verdict::Kind::Kept) {
        addVerdict(tr("Within the budget so far"), figures, theme::blue);
    } else if (recipe.tune) {
        addVerdict(tr("Over the budget so far: Export will tune it"), figures, theme::orange);
    } else {
        addVerdict(tr("Over the budget: Export would refuse it"), figures, theme::vermilion);
    }
}

void SummaryPanel::addHeadline(const QString& text, const QString& explanation)
{
    QLabel* headline = plainLabel(text);
    headline->setObjectName("headline");
    theme::makeHeading(headline, 1.35);
    QLabel* note = plainLabel(explanation);
    theme::subdue(note);
    m_rows->addRow(headline);
    m_rows->addRow(note);
}

void SummaryPanel::addRows(const std::vector<SummaryRow>& rows)
{
    for (const auto& [title, value] : rows) {
        auto* label = new QLabel(translated(title));
        theme::subdue(label);
        label->setAlignment(Qt::AlignTop);
        m_rows->addRow(label, plainLabel(translated(value)));
    }
}

void SummaryPanel::addNotices(const std::vector<Notice>& notices)
{
    // Warnings go just below the headline and main figures, so that both show without scrolling.
    constexpr int leadingRows = 6;
    int nextWarning = std::min(leadingRows, m_rows->rowCount());
    for (const Notice& notice : notices) {
        m_rows->insertRow(notice.level == Notice::Level::Warning ? nextWarning++
                                                                 : m_rows->rowCount(),
                          noticeLabel(notice));
    }
}

void SummaryPanel::showExport(const Workspace::Exported& exported)
{
    const Report& report = exported.report;
    QString headline = tr("%1 → %2").arg(toQString(formatBytes(report.floatSizeBytes)),
                                         toQString(formatBytes(report.sizeBytes)));
    if (report.latency) {
        const double speedup = report.latency->speedup();
        const double factor = std::max(speedup, 1 / speedup);
        headline = (speedup >= 1 ? tr("%1, %2× faster") : tr("%1, %2× slower"))
                       .arg(headline, QLocale().toString(factor, 'f', factor < 1.1 ? 2 : 1));
    }
    const auto [verdict, figures] = summarize(report.verdict);
    const bool isKept = report.verdict && report.verdict->loss && report.verdict->budget;
    addVerdict(translated(verdict), translated(figures), isKept ? theme::green : theme::orange);
    addHeadline(headline, tr("Measured on the exported file"));
    auto* show = new QPushButton(theme::icon("bundle"), tr("Show in Folder"));
    show->setToolTip(plainToolTip(toQString(exported.folder)));
    connect(show, &QPushButton::clicked, this, [folder = toQString(exported.folder)] {
        QDesktopServices::openUrl(QUrl::fromLocalFile(folder));
    });
    show->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    m_rows->addRow(show);
    const std::vector<SummaryRow> rows = summarize(report);
    addRows({rows.begin() + 1, rows.end()}); // the first is the verdict
    addNotices(report.notices);
}

const Candidate* SummaryPanel::shownCandidate() const
{
    const std::optional<SearchResult>& search = m_workspace.analysis().searchResult();
    if (!search) {
        return nullptr;
    }
    const std::vector<Candidate>& all = search->candidates.all;
    const auto loaded = std::ranges::find(all, m_workspace.recipe(), &Candidate::recipe);
    if (loaded != all.end()) {
        return &*loaded;
    }
    return m_workspace.jobs().activity() == Activity::Searching ? search->candidates.nearest()
                                                                : nullptr;
}

void SummaryPanel::showCandidate(const SearchResult& search, const Candidate& candidate)
{
    const Candidates& found = search.candidates;
    const bool isBest = &candidate == found.best();
    const QString verdict =
        found.meetsBudget(candidate) ? tr("Within the budget.") : tr("Not within the budget.");
    addHeadline(tr("%1 → %2").arg(toQString(formatBytes(found.floatBytes)),
                                  toQString(formatBytes(candidate.sizeBytes))),
                isBest ? tr("The best that the search has found.") : verdict);
    std::vector<SummaryRow> rows{
        {msg("Layers"), candidate.description},
        {msg("Searched"),
         msg("%1, on %2 samples").with(found.summaryOf(candidate), found.samples)}};
    if (isBest && search.confirmation && search.confirmation->holds) {
        rows.push_back({msg("Confirmed"), search.confirmation->summary()});
        addRows(rows);
        addRows(summarize(search.confirmation->report.latency,
                          search.confirmation->report.whyNoLatency));
        addNotices(search.confirmation->report.notices);
        return;
    }
    rows.push_back({msg("Confirmed"), msg("not yet; Export measures the file itself")});
    addRows(rows);
}

void SummaryPanel::showWeights(const StoredWeights& weights)
{
    const WeightsFile& file = weights.file;
    addHeadline(translated(msg("%1 in %2 tensors", "%1 in %2 tensor", std::ssize(file.tensors))
                               .with(formatBytes(weights.fileBytes()), file.tensors.size())),
                weights.whyNoModel.empty() ? tr("Weights only. Nothing in the file has been run.")
                                           : translated(weights.whyNoModel));
    std::vector<SummaryRow> rows{{msg("Kind"), describe(kindOf(file))}};
    if (const Message training = describe(file.training); !training.empty()) {
        rows.push_back({msg("Training"), training});
    }
    for (const WeightSet& set : weights.sets) {
        rows.push_back(
            {set.averaged ? msg("Averaged weights") : msg("Weights"),
             msg("%1 parameters under %2")
                 .with(formatCount(countParameters(set.tensors)), displayPath(set.name))});
    }
    addRows(rows);
    addNotices(m_workspace.notices());
}

void SummaryPanel::showEstimate(const Plan& plan)
{
    const std::vector<PreviewPoint>& points = m_workspace.previews().preview().points;
    if (!points.empty()) {
        addForecast(points.back().losses);
    }
    addHeadline(tr("%1 → about %2")
                    .arg(toQString(formatBytes(plan.floatBytes)),
                         toQString(formatBytes(plan.compressedBytes))),
                tr("Estimated. Export to measure size, speed and accuracy on the real file."));
    std::vector<SummaryRow> rows{summarize(outcomesOf(plan))};
    if (!points.empty()) {
        std::ranges::copy(summarize(points.back().quality), std::back_inserter(rows));
        rows.push_back(
            {msg("Measured"), (m_workspace.previews().preview().lacksSlowRepairs
                                   ? msg("on %1 samples, simulated, without the slow repairs",
                                         "on %1 sample, simulated, without the slow repairs",
                                         points.back().quality.samples)
                                   : msg("on %1 samples, simulated", "on %1 sample, simulated",
                                         points.back().quality.samples))
                                  .with(points.back().quality.samples)});
    }
    if (const auto& drift = m_workspace.previews().preview().drift
                                ? m_workspace.previews().preview().drift
                                : m_workspace.analysis().diagnosis().drift) {
        rows.push_back({msg("Calibration"), drift->summary()});
    }
    addRows(rows);

    std::vector<Notice> notices = m_workspace.notices();
    for (const Notice& notice : noticesOf(plan)) {
        addOnce(notices, notice);
    }
    addNotices(notices);
}

} // namespace bitpress::ui
