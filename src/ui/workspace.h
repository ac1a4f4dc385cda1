#pragma once

#include "engine/pipeline/bundles.h"
#include "engine/pipeline/stored_weights.h"
#include "ui/work/analysis.h"
#include "ui/work/previews.h"
#include "ui/work/run_queue.h"

namespace bitpress::ui {

/// The document: the model, the recipe, the selection, the exported result and the project. Panels
/// observe it and ask it for changes; they never talk to each other. `Jobs`, `Previews`, `Analysis`
/// and `RunQueue` do the work on it.
class Workspace : public QObject {
    Q_OBJECT

public:
    struct Exported {
        fs::path folder;
        Report report;
        /// Whether the settings have changed since the export.
        bool outdated = false;
    };

    Workspace();

    Jobs& jobs() { return m_jobs; }
    const Jobs& jobs() const { return m_jobs; }
    Previews& previews() { return m_previews; }
    const Previews& previews() const { return m_previews; }
    Analysis& analysis() { return m_analysis; }
    const Analysis& analysis() const { return m_analysis; }
    RunQueue& queue() { return m_queue; }
    const RunQueue& queue() const { return m_queue; }

    /// Null until a float model is open, and while a bundle is shown.
    const std::shared_ptr<const SourceModel>& sourceModel() const { return m_sourceModel; }
    const std::shared_ptr<const Plan>& plan() const { return m_plan; }
    /// Null unless the source is a file without a graph. Stays set after its model is built.
    const std::shared_ptr<const StoredWeights>& weights() const { return m_weights; }
    bool showsTensors() const { return m_weights && !m_sourceModel; }
    /// Null if nothing is open.
    const ModuleTree* tree() const;
    std::vector<LayerOutcome> outcomes() const;
    QString title() const;

    const Recipe& recipe() const { return m_recipe; }
    const Backend* backend() const { return m_backend; }
    const SampleChoice& sampleChoice() const { return m_sampleChoice; }
    /// The files and folders that the open model and its samples are read from.
    std::vector<fs::path> inputs() const;
    const std::string& selectedModule() const { return m_selectedModule; }
    /// The check state and settings of each module that owns a quantizable layer, by path.
    std::map<std::string, Tick> ticks() const;

    bool canWork() const;
    /// Whether the open model has no calibration samples, and cannot write its own.
    bool lacksSamples() const;
    const std::optional<Exported>& exported() const { return m_exported; }
    /// Whether the export's tuning raised layers, which the preview does not show.
    bool wasTuned() const;
    std::vector<Notice> notices() const;
    /// The notices from jobs, without the open model's own.
    const std::vector<Notice>& workNotices() const { return m_notices; }
    /// It is kept while a bundle or weights file is shown, and for other models once it has a run.
    const Project& project() const { return m_project; }

    /// Opens a model, a weights file or a bundle. On failure, the current one stays open.
    void open(const QString& source, const SampleChoice& samples = {},
              const OpenOptions& options = {});
    /// Builds a policy from a training run or its checkpoint, after asking consent to run its code.
    void buildPolicy(const QString& source);
    /// "OWNER/NAME", or the address of the model's page.
    void openFromHub(const QString& name);
    void openExample();
    /// Opens one of `project().otherModels`, with the settings that it was left in.
    void openModelOfProject(const Setup& setup) { openSetup(setup, true); }
    /// Takes one of `project().otherModels` out of the project, with its runs unless one is
    /// running.
    void removeModel(const Setup& setup);
    /// An empty project closes the model.
    void openProject(const Project& project);
    void setSettings(const Recipe& recipe, const Backend* backend);
    void setRecipe(const Recipe& recipe);
    void loadRecipe(const fs::path& file);
    void saveRecipe(const fs::path& file);
    void setBackend(const Backend* backend);
    void setSamples(SampleChoice choice);
    /// Applies to the module and all its descendants.
    void setTicked(const std::string& modulePath, bool ticked);
    /// Edits the settings of the ticked layers at and below a module, and turns tuning off.
    void editTargets(const std::string& modulePath, const std::function<void(Target&)>& edit);
    /// Keeps the ticks, the pruning and how samples are read.
    void applyPreset(const Recipe& preset);
    void select(const std::string& modulePath);

    /// `notices` are those from before the export; the export's own are in its report.
    void showExport(Exported exported, const Setup& setup, std::vector<Notice> notices);
    /// Takes the settings of one of `project().runs`, and shows its results.
    void showRun(size_t index);

signals:
    /// A pair, emitted before and after `tree()` changes.
    void modelAboutToChange();
    void modelChanged();
    void opened(const QString& source);
    void planChanged();
    void selectionChanged();
    /// The exported result or the notices have changed.
    void resultsChanged();
    /// Another model or project is about to replace the current project.
    void projectAboutToClose();
    void projectChanged();

private:
    void replaceModel(const QString& source, const std::function<void()>& assign);
    /// Unless `ofProject`, the default backend is replaced by the model's usual one.
    void openSetup(const Setup& setup, bool ofProject);
    bool isOpen(const Setup& setup) const;
    void closeProject();
    /// Brings the project up to date with the model, the samples and the recipe.
    void recordSetup();
    void showMatchingRun();
    void setTicks(const std::map<std::string, Tick>& ticks, Recipe recipe);
    void markExportOutdated();
    void addNotice(const Notice& notice);

    std::shared_ptr<const SourceModel> m_sourceModel;
    std::shared_ptr<const StoredWeights> m_weights;
    std::shared_ptr<const Plan> m_plan;
    Recipe m_recipe;
    /// The settings for newly ticked layers while the recipe has no target to copy from.
    Target m_lastSettings;
    const Backend* m_backend = defaultBackend();
    SampleChoice m_sampleChoice;
    std::string m_selectedModule;

    std::optional<Exported> m_exported;
    std::vector<Notice> m_notices;
    Project m_project;

    Jobs m_jobs;
    Previews m_previews;
    Analysis m_analysis;
    RunQueue m_queue;
};

} // namespace bitpress::ui
