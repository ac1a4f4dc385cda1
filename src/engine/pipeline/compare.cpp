#include "engine/pipeline/compare.h"

#include "engine/core/installation.h"
#include "engine/data/image_dataset.h"
#include "engine/data/tokenizer.h"
#include "engine/formats/signature_json.h"
#include "engine/metrics/user_metric.h"
#include "engine/pipeline/profile.h"
#include "engine/runtime/compute.h"

#include <algorithm>

namespace bitpress {
namespace {

/// The last `count` parts of a path or a hub name.
std::string tailOf(const std::string& source, size_t count)
{
    const std::string path = source.substr(0, source.find_last_not_of('/') + 1);
    size_t start = path.size();
    for (; count > 0 && start != std::string::npos && start > 0; --count) {
        start = path.rfind('/', start - 1);
    }
    return path.substr(start + 1); // npos + 1 is 0
}

} // namespace

std::string shortNameOf(const std::vector<std::string>& sources, size_t index)
{
    constexpr size_t mostParts = 3;
    for (size_t parts = 1; parts <= mostParts; ++parts) {
        const auto tail = [&](const std::string& source) { return tailOf(source, parts); };
        if (std::ranges::count(sources, tail(sources[index]), tail) == 1) {
            return tail(sources[index]);
        }
    }
    return tailOf(sources[index], 1) + " (" + std::to_string(index + 1) + ")";
}

double ComparedSample::disagreement() const
{
    return std::ranges::max(answers, {}, &Answer::disagreement).disagreement;
}

std::vector<fs::path> ComparisonRequest::inputs() const
{
    std::vector<fs::path> paths{evaluation.samples, hubCacheFolder()};
    for (const fs::path source : sources) {
        const fs::path beside = fs::absolute(source).parent_path();
        paths.insert(paths.end(),
                     {source, cardFileOf(source), signatureFileOf(source), beside / "tokenizer",
                      beside / "tokenizer.json", beside / "tokenizer_config.json"});
    }
    return paths;
}

Comparer::Comparer(ComparisonRequest request, const Job& outerJob) : m_request(std::move(request))
{
    if (m_request.sources.empty()) {
        throw inputError(msg("There is no model to compare."), msg("Add at least one."));
    }
    const ThreadCountScope threads(m_request.threads);
    const Job job = outerJob.recordingTo(m_notices); // so models do not repeat the same notice
    for (const std::string& source : m_request.sources) {
        m_entrants.push_back(load(source, job));
    }
    if (const std::optional<Device>& device = m_request.evaluation.device) {
        std::vector<const Backend*> needed;
        for (const LoadedModel& entrant : m_entrants) {
            if (entrant.model.isExported()) {
                needed.push_back(entrant.model.backend);
            }
        }
        Device timing = *device;
        timing.threads = m_request.threads > 0 ? m_request.threads : timing.threads;
        m_device.emplace(timing, needed, job);
    }
    // A bundle records the table columns that it was calibrated on; share them with the others.
    const auto titled = std::ranges::find_if(m_entrants, [](const LoadedModel& entrant) {
        return entrant.model.card && !entrant.model.card->columns.empty();
    });
    for (LoadedModel& entrant : m_entrants) {
        std::optional<ModelCard>& card = entrant.model.card;
        if (titled != m_entrants.end() && card && card->columns.empty()) {
            card->columns = titled->model.card->columns;
        }
        prepare(entrant, job);
    }
}

Comparer::~Comparer() = default;

Comparer::LoadedModel Comparer::load(const std::string& source, const Job& job) const
{
    const EvaluationRequest& request = m_request.evaluation;
    const DeployedModel* reference = m_entrants.empty() ? nullptr : &m_entrants.front().model;
    const std::optional<CheckpointKind> kind = identifyCheckpoint(source);
    const bool needsArchitecture = kind && holdsOnlyWeights(*kind);
    LoadedModel entrant{deployModel(
        source,
        needsArchitecture ? request.opening : OpenOptions{.trustCode = request.opening.trustCode},
        job)};
    DeployedModel& model = entrant.model;
    if (!model.card && reference != nullptr && reference->card) {
        job.note(msg("%1 has no model card, so its samples are prepared as for %2.")
                     .with(source, reference->name));
        model.card = reference->card;
        model.sidecars = reference->sidecars;
    }
    if (reference != nullptr && reference->teacher) {
        model.teacher = reference->teacher;
    }
    if (reference != nullptr &&
        reference->deployment.signature.noise.size() != model.deployment.signature.noise.size()) {
        job.warn(msg("%1 cannot be given the same noise as %2, so its errors include that of "
                     "drawing other noise.")
                     .with(source, reference->name));
    }
    return entrant;
}

Batch Comparer::exampleOf(const LoadedModel& entrant, const Samples& samples, const Job& job) const
{
    const int64_t count = entrant.model.deployment.batchSizeFor(m_request.timedBatchSize);
    return (samples.variesInSize() ? samples.pick(std::vector<int64_t>(count))
                                   : samples.slice(0, count))
        .singleCall(job);
}

void Comparer::prepare(LoadedModel& entrant, const Job& job)
{
    const EvaluationRequest& request = m_request.evaluation;
    DeployedModel& model = entrant.model;
    entrant.samples = model.fitted(
        openForEvaluation(request.samples, model.inputSpec(request.data), std::nullopt, job),
        request.batchSize, job);
    const int64_t wanted = m_request.timedBatchSize;
    entrant.example = exampleOf(entrant, entrant.samples, job);
    if (entrant.example.paddedSize != wanted) {
        job.warn(msg("%1 is timed on a batch of %2, not %3: it takes no such batch, or there are "
                     "too few samples.")
                     .with(model.name, entrant.example.paddedSize, wanted));
    }
    if (m_device) {
        model.moveTo(*m_device, entrant.example.inputs, job);
    }
    if (request.compile) {
        model.compileIfSimulated(entrant.example.inputs, job);
    }
}

Comparison Comparer::measure(const Job& outerJob)
{
    const ThreadCountScope threads(m_request.threads);
    const Job job = outerJob.recordingTo(m_notices);
    const InputSpec& inputSpec = m_entrants.front().samples.inputSpec();
    Comparison comparison{.samples = m_request.evaluation.samples,
                          .inputs = m_request.inputs(),
                          .classNames = inputSpec.task.classNames,
                          .takesPhotos = takesOneImage(inputSpec.signature),
                          .takesText = inputSpec.takesText() &&
                                       !inputSpec.sidecars.tokenizer.empty() &&
                                       inputSpec.task.annotation() != AnnotationKind::Answers,
                          .takesClips = inputSpec.takesSound(),
                          .generates = inputSpec.signature.generates};
    if (inputSpec.task.userMetric) {
        inputSpec.task.userMetric->load(job);
    }
    for (const LoadedModel& entrant : m_entrants) {
        comparison.models.push_back({entrant.model.name,
                                     shortNameOf(m_request.sources, comparison.models.size()),
                                     entrant.model.sizeBytes});
    }
    measureQuality(comparison, job);
    if (!m_device) {
        measureSpeed(comparison, job);
    } else if (m_device->attempt([&] { measureSpeed(comparison, job); })) {
        job.note(
            msg("The times are the device's. Peak memory and the profiles are this machine's."));
    } else {
        comparison.deviceFailure = m_device->failure();
        job.warn(msg("%1 %2").with(m_device->failure()->cause(), m_device->failure()->remedy()));
        for (ComparedModel& model : comparison.models) {
            model.whyNoLatency = deviceFailed();
        }
    }
    Stage stage(job, msg("Profiling"), std::ssize(m_entrants), 0, Progress::Unit::Steps);
    for (size_t i = 0; i < m_entrants.size(); ++i) {
        profileModel(m_entrants[i].model, m_entrants[i].example.inputs, comparison.models[i], job);
        stage.advance(1);
    }
    comparison.notices = m_notices;
    return comparison;
}

} // namespace bitpress
