#pragma once

#include "engine/pipeline/bundles.h"
#include "engine/pipeline/diagnose.h"
#include "engine/pipeline/preview.h"
#include "engine/pipeline/project.h"
#include "engine/pipeline/search.h"
#include "engine/pipeline/stored_weights.h"
#include "ui/job_runner.h"

#include <QTimer>

namespace bitpress::ui {

/// Owns the model, the recipe, the results and the selection. Panels observe it and ask it for
/// changes; they never talk to each other, and start only such work as changes nothing.
class Workspace : public QObject {
    Q_OBJECT

public:
    enum class Activity {
        Idle,
        Opening,
        Calibrating,
        Previewing,
        Diagnosing,
        Searching,
        Exporting
    };
    /// What an error concerns, which decides the panel that shows it.
    enum class Area { Model, Work };

    struct Exported {
        fs::path folder;
        Report report;
        /// Whether the settings have changed since.
        bool outdated = false;
    };

    Workspace();

    /// Null until a float model is open, and while a bundle is.
    const std::shared_ptr<const Subject>& subject() const { return m_subject; }
    const std::shared_ptr<const Plan>& plan() const { return m_plan; }
    /// Null unless the source is a file without a graph. It stays once it has an architecture.
    const std::shared_ptr<const StoredWeights>& weights() const { return m_weights; }
    bool showsTensors() const { return m_weights && !m_subject; }
    /// Null if nothing is open.
    const ModuleTree* tree() const;
    std::vector<LayerOutcome> outcomes() const;
    QString title() const;

    const Recipe& recipe() const { return m_recipe; }
    ArtifactFormat format() const { return m_format; }
    const SampleChoice& sampleChoice() const { return m_sampleChoice; }
    /// The files and folders that the open model and its samples are read from.
    std::vector<fs::path> inputs() const;
    const std::string& selectedModule() const { return m_selectedModule; }
    /// By the path of each module that owns a layer which can be quantized.
    std::map<std::string, Tick> ticks() const;

    Activity activity() const { return m_activity; }
    bool canWork() const;
    bool isCalibrated() const { return m_calibration != nullptr; }
    /// The latest, finished or not; null before the first batch.
    std::shared_ptr<const Statistics> statistics() const;
    const Preview& preview() const { return m_preview; }
    /// Of the current plan; without layers until it is asked for.
    const Diagnosis& diagnosis() const { return m_diagnosis; }
    /// The last search, finished or not, on these samples and for this format.
    const std::optional<SearchResult>& searchResult() const { return m_search; }
    const std::optional<Exported>& exported() const { return m_exported; }
    /// Whether the export raised layers, so that the preview shows only its first choice.
    bool wasTuned() const;
    std::vector<Notice> notices() const;
    /// Of the model that was open last. It stays while a bundle or a file of weights is looked at.
    const Project& project() const { return m_project; }

    /// A model, a file of weights or a bundle. What is open stays so if this fails.
    void open(const QString& source, const SampleChoice& samples = {},
              const OpenOptions& options = {});
    /// From a VersatIL run or one of its checkpoints, once the user agrees to its code.
    void buildPolicy(const QString& source);
    /// "OWNER/NAME", or the address of the model's page.
    void openFromHub(const QString& name);
    void openExample();
    /// An empty one closes the model.
    void openProject(const Project& project);
    void setSettings(const Recipe& recipe, ArtifactFormat format);
    void setRecipe(const Recipe& recipe);
    void loadRecipe(const fs::path& file);
    void saveRecipe(const fs::path& file);
    void setFormat(ArtifactFormat format);
    void setSamples(SampleChoice choice);
    /// The module and everything below it.
    void setTicked(const std::string& modulePath, bool ticked);
    /// Changes the settings of the ticked layers at and below a module. A goal becomes an order.
    void editTargets(const std::string& modulePath, const std::function<void(Target&)>& edit);
    /// Keeps the ticks, the pruning and how samples are read.
    void applyPreset(const Recipe& preset);
    void select(const std::string& modulePath);

    void calibrate();
    /// Selects the worst layer when it ends.
    void diagnose();
    /// The one that the diagnosis offers.
    void applyFix(const std::string& modulePath);
    /// Takes the best candidate's recipe when it ends or is stopped.
    void search(const Goal& goal);
    /// Also holds back the queued runs.
    void stop();

    /// Adds a run with the present settings, which starts as soon as nothing else is running.
    void exportBundle(const ExportOptions& options);
    /// The same, but it waits for `startQueue`.
    void queueExport(const ExportOptions& options);
    void startQueue();
    /// These take a place in `project().runs`.
    void renameRun(size_t index, const std::string& name);
    void repeatRun(size_t index);
    /// Its bundle stays on the disk. A running one is not deleted.
    void deleteRun(size_t index);
    /// Takes its settings, and shows its results.
    void showRun(size_t index);

signals:
    /// Emitted before `tree()` changes, and after.
    void modelAboutToChange();
    void modelChanged();
    void opened(const QString& source);
    void planChanged();
    void selectionChanged();
    void activityChanged();
    void progressed(const bitpress::Progress& progress);
    void previewChanged();
    void statisticsChanged();
    void diagnosisChanged();
    void searchChanged();
    /// The export or the notices.
    void resultsChanged();
    void bundleWritten();
    /// Another model or project is about to take its place.
    void projectAboutToClose();
    void projectChanged();
    void runsChanged();
    void runEnded(const bitpress::Run& run);
    /// Everything that the work says, as it says it.
    void noticed(const bitpress::Notice& notice);
    void stopped();
    void failed(bitpress::ui::Workspace::Area area, const bitpress::Error& error);
    /// Nothing happens unless `goOn` is called.
    void consentNeeded(const bitpress::Error& reason, const std::function<void()>& goOn);
    void errorsCleared();

private:
    using Snapshots = std::vector<std::shared_ptr<const Statistics>>;

    void run(Activity activity, JobRunner::Work work,
             const std::function<void()>& withConsent = {});
    void setActivity(Activity activity);
    void replaceModel(const QString& source, const std::function<void()>& assign);
    /// A setup that is not the project's gets the model's usual format in place of ONNX.
    void openSetup(const Setup& setup, bool ofProject);
    void closeProject();
    /// Brings the project up to date with the model, the samples and the recipe.
    void recordSetup();
    void showMatchingRun();
    void startNextRun();
    void endRun(Run::State state, const Message& failure = {});
    void announceRuns();
    void setTicks(const std::map<std::string, Tick>& ticks, Recipe recipe);
    void dropCalibration();
    void dropDiagnosis();
    void dropSearch();
    void markExportOutdated();
    void startPreview();
    /// Measures the last point again, with the plan's slow repairs.
    void previewRepairs(PreviewMeter& meter, const Subject& subject, const Plan& plan,
                        const Samples& samples, std::shared_ptr<const Calibration> calibration,
                        const JobRunner::Context& context);
    void publishPreview(const PreviewMeter& meter, const JobRunner::Context& context);
    void addNotice(const Notice& notice);

    std::shared_ptr<const Subject> m_subject;
    std::shared_ptr<const StoredWeights> m_weights;
    std::shared_ptr<const Plan> m_plan;
    Recipe m_recipe;
    /// For new ticks, while there is no target to take after.
    Target m_lastSettings;
    ArtifactFormat m_format = ArtifactFormat::Onnx;
    SampleChoice m_sampleChoice;
    std::string m_selectedModule;

    std::shared_ptr<const SampleSets> m_samples;
    std::shared_ptr<const Calibration> m_calibration;
    /// The statistics behind each point of the preview.
    Snapshots m_snapshots;
    Preview m_preview;
    /// The plan has changed since the preview was last started.
    bool m_previewOutdated = false;
    Diagnosis m_diagnosis;
    std::optional<SearchResult> m_search;
    std::optional<Exported> m_exported;
    std::vector<Notice> m_notices;
    Project m_project;

    Activity m_activity = Activity::Idle;
    QTimer m_previewDelay;
    JobRunner m_jobs; // last, so that its thread ends before anything that a job posts to
};

} // namespace bitpress::ui
