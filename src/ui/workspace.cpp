#include "ui/workspace.h"

#include "engine/core/paths.h"
#include "engine/data/own_samples.h"
#include "engine/pipeline/plan_request.h"
#include "engine/recipe/presets.h"
#include "ui/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

namespace bitpress::ui {
namespace {

bool observesAlike(const Plan& first, const Plan& second)
{
    const Recipe& a = first.recipe;
    const Recipe& b = second.recipe;
    return a.calibrationSteps == b.calibrationSteps && a.batchSize == b.batchSize &&
           a.seed == b.seed && a.data == b.data &&
           first.preparationKey() == second.preparationKey();
}

Recipe withoutBudget(Recipe recipe)
{
    recipe.maxDrop.reset();
    recipe.tune = false;
    recipe.timeBudget = 0; // previews do not learn
    return recipe;
}

SampleChoice withUsualSamples(const SampleChoice& given, const SourceModel& sourceModel)
{
    const fs::path store = sourceModel.trainingStore();
    std::error_code ignored;
    return given.calibration.empty() && fs::is_directory(store, ignored)
               ? SampleChoice{.calibration = store, .holdOut = true}
               : given;
}

} // namespace

Workspace::Workspace()
    : m_recipe(presetNamed("default").recipe), m_previews(*this), m_analysis(*this),
      m_queue(*this, m_project.runs)
{
    connect(&m_jobs, &Jobs::noticed, this, &Workspace::addNotice);
    connect(&m_queue, &RunQueue::edited, this, &Workspace::projectChanged);
    connect(&m_previews, &Previews::calibrationDropped, this, [this] {
        m_notices.clear();
        emit resultsChanged();
    });
}

const ModuleTree* Workspace::tree() const
{
    if (m_sourceModel) {
        return &m_sourceModel->tree;
    }
    if (m_weights) {
        return &m_weights->tree;
    }
    return m_exported ? &m_exported->report.modules : nullptr;
}

std::vector<LayerOutcome> Workspace::outcomes() const
{
    if (m_exported && !m_exported->outdated) { // its report includes layers raised by tuning
        return m_exported->report.layers;
    }
    return m_plan ? outcomesOf(*m_plan) : std::vector<LayerOutcome>{};
}

QString Workspace::title() const
{
    if (m_sourceModel || m_weights) {
        return toQString(
            (m_sourceModel ? m_sourceModel->checkpoint.source : m_weights->source).name);
    }
    return m_exported ? toQString(m_exported->folder.filename()) : QString();
}

std::map<std::string, Tick> Workspace::ticks() const
{
    return m_plan ? ticksOf(*m_plan) : std::map<std::string, Tick>{};
}

std::vector<Notice> Workspace::notices() const
{
    std::vector<Notice> all = m_sourceModel
                                  ? m_sourceModel->checkpoint.notices
                                  : (m_weights ? m_weights->notices : std::vector<Notice>());
    for (const Notice& notice : m_notices) {
        addOnce(all, notice);
    }
    return all;
}

bool Workspace::canWork() const
{
    return m_sourceModel && m_jobs.isFree();
}

bool Workspace::lacksSamples() const
{
    return m_sampleChoice.calibration.empty() && !canWriteOwnSamples(m_sourceModel->inputSpec());
}

void Workspace::addNotice(const Notice& notice)
{
    // Notices from opening belong to the incoming model, not to the one on display.
    const auto running = std::ranges::find(m_project.runs, Run::State::Running, &Run::state);
    const bool isOfAnother = running != m_project.runs.end() && !isOpen(running->setup);
    if (m_jobs.activity() != Activity::Opening && !isOfAnother && addOnce(m_notices, notice)) {
        emit resultsChanged();
    }
}

void Workspace::replaceModel(const QString& source, const std::function<void()>& assign)
{
    emit modelAboutToChange();
    m_sourceModel.reset();
    m_weights.reset();
    m_plan.reset();
    m_exported.reset();
    m_selectedModule.clear();
    m_sampleChoice = {};
    assign();
    emit modelChanged();
    m_previews.dropCalibration();
    m_analysis.dropDiagnosis();
    m_analysis.dropSearch();
    emit planChanged();
    if (!source.isEmpty()) {
        emit opened(source);
    }
}

void Workspace::open(const QString& source, const SampleChoice& samples, const OpenOptions& options)
{
    Recipe recipe = presetNamed("default").recipe;
    // These carry over, since they do not belong to one model.
    recipe.calibrationSteps = m_recipe.calibrationSteps;
    recipe.batchSize = m_recipe.batchSize;
    recipe.observer = m_recipe.observer;
    recipe.reduceRange = m_recipe.reduceRange;
    recipe.foldBatchNorm = m_recipe.foldBatchNorm;
    recipe.seed = m_recipe.seed;
    recipe.executorch = m_recipe.executorch;
    const Setup setup{toPath(source).string(), options, samples, recipe, m_backend};
    const Setup* known = samples.calibration.empty() ? m_project.otherModel(setup) : nullptr;
    if (known == nullptr) {
        openSetup(setup, false);
        return;
    }
    Setup again = *known;
    again.opening.trustCode |= options.trustCode;
    openModelOfProject(again);
}

void Workspace::openSetup(const Setup& setup, bool ofProject)
{
    const auto work = [=, this](const JobRunner::Context& context) {
        const auto& [source, options, samples, recipe, backend] = setup;
        std::vector<Notice> notices;
        const Source found = locateSource(source, context.job.recordingTo(notices));
        std::optional<Exported> exported;
        std::shared_ptr<const SourceModel> sourceModel;
        std::shared_ptr<const Plan> plan;
        const auto weights = opensAsWeights(found) ? openWeights(found, context.job) : nullptr;
        if (found.kind == CheckpointKind::Bundle) {
            const Bundle bundle = openBundle(found.location);
            if (!bundle.report) {
                throw onlyForComparison(bundle.folder);
            }
            exported = {bundle.folder, *bundle.report};
        } else if (!weights || asksForModel(found, options)) {
            sourceModel = openSourceModel(found, options, context.job);
            const bool keepsBackend = ofProject || backend != defaultBackend();
            plan = std::make_shared<const Plan>(
                sourceModel->plan(recipe, keepsBackend ? backend : sourceModel->usualBackend()));
        }
        const SampleChoice choice = sourceModel ? withUsualSamples(samples, *sourceModel) : samples;
        context.post([=, this] {
            if (sourceModel && !ofProject && m_project.setup && m_project.runs.empty() &&
                m_project.otherModels.empty()) {
                closeProject();
            }
            replaceModel(toQString(found.text), [&] {
                m_sourceModel = sourceModel;
                m_weights = weights;
                m_exported = exported;
                m_plan = plan;
                m_recipe = setup.recipe;
                m_backend = plan ? plan->backend : setup.backend;
                m_sampleChoice = choice;
                if (showsTensors() && !weights->sets.empty()) { // so that a histogram shows at once
                    const WeightSet& set = weights->sets.front();
                    m_selectedModule = childPath(set.name, set.tensors.front().name);
                }
            });
            m_notices = notices;
            recordSetup();
            showMatchingRun();
            if (ofProject) {
                m_previews.calibrateAside(Previews::Effort::OnlyIfKept);
            }
        });
    };
    m_jobs.run(Activity::Opening, work, [=, this] {
        Setup trusting = setup;
        trusting.opening.trustCode = true;
        openSetup(trusting, ofProject);
    });
}

void Workspace::buildPolicy(const QString& source)
{
    const auto build = [=, this] { open(source, m_sampleChoice, {.trustCode = true}); };
    const auto ask = [run = m_weights->source](const JobRunner::Context&) {
        run.integration->requireConsent(run.location, false);
    };
    m_jobs.run(Activity::Opening, ask, build);
}

void Workspace::openFromHub(const QString& name)
{
    open(hubSource(name));
}

void Workspace::openExample()
{
    const Example example = builtInExample();
    open(toQString(example.model), {example.calibration, example.evaluation, true});
}

void Workspace::markExportOutdated()
{
    if (m_exported && m_sourceModel) {
        m_exported->outdated = true;
    }
    emit resultsChanged();
}

void Workspace::setSettings(const Recipe& recipe, const Backend* backend)
{
    if (!m_sourceModel || (recipe == m_recipe && backend == m_backend)) {
        return;
    }
    emit m_jobs.errorsCleared();
    const std::shared_ptr<const Plan> before = m_plan;
    try {
        m_plan = std::make_shared<const Plan>(m_sourceModel->plan(recipe, backend));
    } catch (...) {
        emit m_jobs.failed(ErrorArea::Model, Error::from(std::current_exception()));
        emit planChanged(); // resets the controls to the unchanged plan
        return;
    }
    const bool keepsStatistics = observesAlike(*m_plan, *before);
    const bool keepsModel =
        backend == m_backend && withoutBudget(recipe) == withoutBudget(m_recipe);
    m_recipe = recipe;
    if (!keepsModel) {
        m_analysis.dropDiagnosis();
    }
    if (std::exchange(m_backend, backend) != backend || before->recipe.data != m_recipe.data) {
        m_analysis.dropSearch();
    }
    if (!keepsStatistics) {
        m_previews.dropCalibration();
    } else if (!keepsModel) {
        m_previews.dropPreview();
    }
    markExportOutdated();
    emit planChanged();
    recordSetup();
}

void Workspace::setRecipe(const Recipe& recipe)
{
    setSettings(recipe, m_backend);
}

void Workspace::setBackend(const Backend* backend)
{
    setSettings(m_recipe, backend);
}

void Workspace::loadRecipe(const fs::path& file)
{
    if (!m_sourceModel) {
        return;
    }
    try {
        std::vector<Notice> said;
        const LoadedRecipe loaded = m_sourceModel->loadRecipe(file, Job().recordingTo(said));
        const auto apply = [=, this] {
            setSettings(loaded.recipe, loaded.backend != nullptr ? loaded.backend : m_backend);
            for (const Notice& notice : said) {
                addNotice(notice);
            }
        };
        const std::string& metric = loaded.recipe.data.metric;
        if (metric.empty() || metric == m_recipe.data.metric) {
            apply();
        } else {
            emit m_jobs.consentNeeded(consentToMetric(metric), apply);
        }
    } catch (...) {
        emit m_jobs.failed(ErrorArea::Model, Error::from(std::current_exception()));
    }
}

bool Workspace::wasTuned() const
{
    return m_exported && !m_exported->outdated &&
           m_exported->report.raised.size() > m_recipe.raised.size();
}

std::vector<fs::path> Workspace::inputs() const
{
    return m_sourceModel ? inputsOf(*m_sourceModel, m_sampleChoice) : std::vector<fs::path>();
}

void Workspace::saveRecipe(const fs::path& file)
{
    try {
        if (!jsonObjectIn(file).contains("targets")) { // an existing recipe may be overwritten
            requireNotAnInput(file, inputs());
        }
        replaceFile(file, prettyJson(m_recipe.toJson()));
    } catch (...) {
        emit m_jobs.failed(ErrorArea::Model, Error::from(std::current_exception()));
    }
}

void Workspace::setSamples(SampleChoice choice)
{
    choice.holdOut = true; // the live plot must never be measured on calibration samples
    if (choice != m_sampleChoice) {
        m_sampleChoice = std::move(choice);
        m_previews.dropCalibration();
        m_analysis.dropDiagnosis();
        m_analysis.dropSearch();
        markExportOutdated();
        recordSetup();
    }
}

void Workspace::setTicked(const std::string& modulePath, bool ticked)
{
    if (!m_sourceModel) {
        return;
    }
    // A newly ticked layer copies the settings of the nearest target in the tree.
    Target nearest;
    std::string around = modulePath;
    for (bool found = false; !found; around = parentPath(around)) {
        const auto target = std::ranges::find_if(
            m_recipe.targets, [&](const Target& t) { return pathIsWithin(t.modulePath, around); });
        found = target != m_recipe.targets.end() || around.empty();
        nearest = target != m_recipe.targets.end() ? target->settings() : m_lastSettings;
    }
    m_lastSettings = nearest;
    std::map<std::string, Tick> changed = ticks();
    for (auto& [path, tick] : changed) {
        if (pathIsWithin(path, modulePath) && std::exchange(tick.ticked, ticked) != ticked) {
            tick.settings = nearest;
        }
    }
    setTicks(changed, m_recipe);
}

void Workspace::editTargets(const std::string& modulePath, const std::function<void(Target&)>& edit)
{
    std::map<std::string, Tick> changed = ticks();
    const std::string owner = ownerOf(changed, modulePath);
    for (auto& [path, tick] : changed) {
        if (pathIsWithin(path, owner)) {
            edit(tick.settings);
        }
    }
    // An explicit scheme turns tuning off, so that the export does not override it.
    Recipe recipe = m_recipe;
    const bool hasPresetsBudget = std::ranges::any_of(
        presets(), [&](const Preset& preset) { return preset.recipe.maxDrop == recipe.maxDrop; });
    if (std::exchange(recipe.tune, false) && hasPresetsBudget) {
        recipe.maxDrop = fixedMaxDrop;
    }
    std::erase_if(recipe.raised,
                  [&](const RaisedLayer& layer) { return pathIsWithin(layer.path, owner); });
    setTicks(changed, recipe);
    if (owner != modulePath) {
        addNotice({Notice::Level::Note,
                   msg("%1 has weights of its own, so it shares its settings with all below it.")
                       .with(displayPath(owner))});
    }
}

void Workspace::applyPreset(const Recipe& preset)
{
    if (!m_sourceModel) {
        return;
    }
    std::map<std::string, Tick> changed = ticks();
    m_lastSettings = preset.targets.front();
    for (auto& [path, tick] : changed) {
        tick.settings.scheme = m_lastSettings.scheme;
    }
    Recipe recipe = m_recipe;
    recipe.targets = targetsFromTicks(m_sourceModel->tree, changed);
    recipe.workflow = preset.workflow;
    recipe.reduceRange = preset.reduceRange;
    recipe.repairs = preset.repairs;
    recipe.onnx = preset.onnx;
    recipe.layout = preset.layout;
    recipe.maxDrop = preset.maxDrop;
    recipe.tune = preset.tune;
    recipe.raised.clear();
    const Backend* required = preset.layout->requiredBackend();
    setSettings(recipe, required != nullptr ? required : m_backend);
}

void Workspace::setTicks(const std::map<std::string, Tick>& ticks, Recipe recipe)
{
    if (m_sourceModel) {
        recipe.targets = targetsFromTicks(m_sourceModel->tree, ticks);
        recipe.workflow = recipe.workflow == Workflow::Pt2e ? recipe.workflow : std::nullopt;
        setRecipe(recipe);
    }
}

void Workspace::select(const std::string& modulePath)
{
    if (std::exchange(m_selectedModule, modulePath) != modulePath) {
        emit selectionChanged();
    }
}

} // namespace bitpress::ui
