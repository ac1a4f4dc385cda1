#pragma once

#include "engine/pipeline/bundles.h"
#include "engine/pipeline/stored_weights.h"
#include "ui/work/analysis.h"
#include "ui/work/previews.h"
#include "ui/work/run_queue.h"

namespace bitpress::ui {

/// The document: the model, the recipe, the selection, the exported result and the project. Panels
/// observe it and ask it for changes; they never talk to each other. The work on the document is
/// done by the four objects that it holds.
class Workspace : public QObject {
    Q_OBJECT

public:
    struct Exported {
        fs::path folder;
        Report report;
        /// Whether the settings have changed since.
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

    /// Null until a float model is open, and while a bundle is.
    const std::shared_ptr<const SourceModel>& sourceModel() const { return m_sourceModel; }
    const std::shared_ptr<const Plan>& plan() const { return m_plan; }
    /// Null unless the source is a file without a graph. It stays once it has an architecture.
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
    /// By the path of each module that owns a layer which can be quantized.
    std::map<std::string, Tick> ticks() const;

    bool canWork() const;
    const std::optional<Exported>& exported() const { return m_exported; }
    /// Whether the export raised layers, so that the preview shows only its first choice.
    bool wasTuned() const;
    std::vector<Notice> notices() const;
    /// Those that are not the model's own.
    const std::vector<Notice>& workNotices() const { return m_notices; }
    /// Of the model that was open last. It stays while a bundle or a file of weights is looked at.
    const Project& project() const { return m_project; }

    /// A model, a file of weights or a bundle. What is open stays so if this fails.
    void open(const QString& source, const SampleChoice& samples = {},
              const OpenOptions& options = {});
    /// From a training run or one of its checkpoints, once the user agrees to its code.
    void buildPolicy(const QString& source);
    /// "OWNER/NAME", or the address of the model's page.
    void openFromHub(const QString& name);
    void openExample();
    /// An empty one closes the model.
    void openProject(const Project& project);
    void setSettings(const Recipe& recipe, const Backend* backend);
    void setRecipe(const Recipe& recipe);
    void loadRecipe(const fs::path& file);
    void saveRecipe(const fs::path& file);
    void setBackend(const Backend* backend);
    void setSamples(SampleChoice choice);
    /// The module and everything below it.
    void setTicked(const std::string& modulePath, bool ticked);
    /// Changes the settings of the ticked layers at and below a module. A goal becomes an order.
    void editTargets(const std::string& modulePath, const std::function<void(Target&)>& edit);
    /// Keeps the ticks, the pruning and how samples are read.
    void applyPreset(const Recipe& preset);
    void select(const std::string& modulePath);

    /// `notices` are those from before the export, whose own belong to its report.
    void showExport(Exported exported, const Setup& setup, std::vector<Notice> notices);
    /// Takes the settings of one of `project().runs`, and shows its results.
    void showRun(size_t index);

signals:
    /// Emitted before `tree()` changes, and after.
    void modelAboutToChange();
    void modelChanged();
    void opened(const QString& source);
    void planChanged();
    void selectionChanged();
    /// The export or the notices.
    void resultsChanged();
    /// Another model or project is about to take its place.
    void projectAboutToClose();
    void projectChanged();

private:
    void replaceModel(const QString& source, const std::function<void()>& assign);
    /// A setup that is not the project's gets the model's usual format in place of ONNX.
    void openSetup(const Setup& setup, bool ofProject);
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
    /// For new ticks, while there is no target to take after.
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
