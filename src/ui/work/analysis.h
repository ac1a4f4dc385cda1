#pragma once

#include "engine/pipeline/diagnose.h"
#include "engine/pipeline/search.h"

#include <QObject>

namespace bitpress::ui {

class Workspace;

/// The diagnosis of the present plan, and the search for a better one.
class Analysis : public QObject {
    Q_OBJECT

public:
    explicit Analysis(Workspace& workspace) : m_workspace(workspace) {}

    /// Has no layers until `diagnose` has been called.
    const Diagnosis& diagnosis() const { return m_diagnosis; }
    /// The last search, finished or not, on these samples and for this format.
    const std::optional<SearchResult>& searchResult() const { return m_search; }

    /// Selects the worst layer when it ends.
    void diagnose();
    /// Applies the fix that the diagnosis offers for this module.
    void applyFix(const std::string& modulePath);
    /// Loads the best candidate's recipe when the search ends or is stopped.
    void search(const Goal& goal, const std::optional<Device>& device = {});
    void dropDiagnosis();
    void dropSearch();

signals:
    void diagnosisChanged();
    void searchChanged();

private:
    Workspace& m_workspace;
    Diagnosis m_diagnosis;
    std::optional<SearchResult> m_search;
};

} // namespace bitpress::ui
