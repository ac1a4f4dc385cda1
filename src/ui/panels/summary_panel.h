#pragma once

#include "engine/export/summary.h"
#include "ui/workspace.h"

#include <QScrollArea>

class QFormLayout;

namespace bitpress::ui {

/// The verdict, size, speed and accuracy: estimated from the plan at first, then measured on the
/// exported file.
class SummaryPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit SummaryPanel(const Workspace& workspace, QWidget* parent = nullptr);

private:
    void refresh();
    void addVerdict(const QString& headline, const QString& figures, const QColor& colour);
    /// Shows the verdict that the simulation predicts for the export.
    void addForecast(const Losses& losses);
    void addHeadline(const QString& text, const QString& explanation);
    void addRows(const std::vector<SummaryRow>& rows);
    void addNotices(const std::vector<Notice>& notices);
    void showExport(const Workspace::Exported& exported);
    /// The candidate whose recipe is loaded, or else a running search's best so far; may be null.
    const Candidate* shownCandidate() const;
    void showCandidate(const SearchResult& search, const Candidate& candidate);
    void showWeights(const StoredWeights& weights);
    void showEstimate(const Plan& plan);

    const Workspace& m_workspace;
    QFormLayout* m_rows = nullptr;
};

} // namespace bitpress::ui
