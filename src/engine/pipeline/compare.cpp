#include "engine/pipeline/compare.h"

#include "engine/core/digest.h"
#include "engine/core/installation.h"
#include "engine/data/image_dataset.h"
#include "engine/data/text_dataset.h"
#include "engine/formats/signature_json.h"
#include "engine/metrics/row_matching.h"
#include "engine/pipeline/float_twin.h"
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

std::string tokenizerKey(const SidecarFiles& files)
{
    const fs::path whole = files.tokenizer / "tokenizer.json";
    const fs::path settings = files.tokenizer / "tokenizer_config.json";
    return fs::exists(whole) && fs::exists(settings) ? sha256(readFile(whole) + readFile(settings))
                                                     : files.tokenizer.string();
}

} // namespace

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

struct Comparer::LoadedModel {
    DeployedModel model;
    Samples samples;
    /// The batch that the model is timed on.
    Batch example;
};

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
    if (reference != nullptr &&
        reference->deployment.signature.noise.size() != model.deployment.signature.noise.size()) {
        job.warn(msg("%1 cannot be given the same noise as %2, so its errors include that of "
                     "drawing other noise.")
                     .with(source, reference->name));
    }
    return entrant;
}

void Comparer::prepare(LoadedModel& entrant, const Job& job) const
{
    const EvaluationRequest& request = m_request.evaluation;
    DeployedModel& model = entrant.model;
    entrant.samples = model.fitted(
        openForEvaluation(request.samples, model.inputSpec(request.data), std::nullopt, job),
        request.batchSize, job);
    const int64_t wanted = m_request.timedBatchSize;
    entrant.example =
        entrant.samples.slice(0, model.deployment.batchSizeFor(wanted)).singleCall(job);
    if (entrant.example.paddedSize != wanted) {
        job.warn(msg("%1 is timed on a batch of %2, not %3: it takes no such batch, or there are "
                     "too few samples.")
                     .with(model.name, entrant.example.paddedSize, wanted));
    }
    if (request.compile) {
        model.compileIfSimulated(entrant.example.inputs, job);
    }
}

std::vector<ComparedSample> Comparer::answer(const std::vector<Samples>& samples,
                                             std::vector<QualityMeter>& meters,
                                             const Job& job) const
{
    const TaskSpec& task = m_entrants.front().samples.inputSpec().task;
    std::vector<ComparedSample> answered(samples.front().size());
    std::vector<Tensor> expected;
    GroundTruth groundTruth;
    for (size_t i = 0; i < m_entrants.size(); ++i) {
        const DeployedModel& model = m_entrants[i].model;
        const Batch batch = samples[i].batch(job);
        const auto outputs = batch.withoutPadding(model.deployment.runner->run(batch.inputs, job));
        if (i == 0) {
            expected = outputs;
            groundTruth = batch.groundTruth;
        } else if (!areComparable(task.outputs, expected, outputs)) {
            throw inputError(msg("The outputs of %1 differ in number or shape from those of %2.")
                                 .with(model.name, m_entrants.front().model.name),
                             msg("Compare forms of one model, or evaluate each by itself."));
        }
        if (!meters.empty()) {
            meters[i].add(expected, outputs, groundTruth);
        }
        const std::vector<Answer> answers = answersOf(task, expected, outputs, groundTruth);
        for (size_t sample = 0; sample < answered.size(); ++sample) {
            answered[sample].answers.push_back(answers[sample]);
        }
    }
    for (int64_t sample = 0; sample < groundTruth.samples; ++sample) {
        answered[sample].demonstrated = demonstrationOf(task, groundTruth, sample);
    }
    return answered;
}

void Comparer::measureQuality(Comparison& comparison, const Job& job) const
{
    const Samples& all = m_entrants.front().samples;
    int64_t batchSize = m_request.evaluation.batchSize;
    for (const auto& [model, samples, example] : m_entrants) {
        batchSize =
            std::min(batchSize, samples.batchSizeFor(model.deployment.batchSizeFor(batchSize)));
        if (samples.size() != all.size()) {
            throw inputError(
                msg("%1 and %2 cut the source into different samples.")
                    .with(m_entrants.front().model.name, model.name),
                msg("Give the same --max-length to both, or evaluate each by itself."));
        }
    }
    std::vector<QualityMeter> meters;
    while (meters.size() < m_entrants.size()) {
        meters.emplace_back(all.inputSpec().task);
    }
    // Maps disagreement to the sample's index and answers, the worst first.
    std::multimap<double, std::pair<int64_t, ComparedSample>, std::greater<>> worst;
    Stage stage(job, msg("Comparing"), all.size());
    for (int64_t position = 0; position < all.size();) {
        std::vector<Samples> parts;
        parts.reserve(m_entrants.size());
        for (const LoadedModel& entrant : m_entrants) {
            parts.push_back(entrant.samples.slice(position, batchSize));
        }
        for (const ComparedSample& sample : answer(parts, meters, job)) {
            worst.emplace(sample.disagreement(), std::pair(position++, sample));
            if (std::ssize(worst) > m_request.worstSampleCount) {
                worst.erase(std::prev(worst.end()));
            }
        }
        stage.advance(parts.front().size());
    }

    for (size_t i = 0; i < m_entrants.size(); ++i) {
        const Runner& runner = *m_entrants[i].model.deployment.runner;
        comparison.models[i].evaluation = {meters[i].result(), runner.runtimeName(),
                                           runner.simulates()};
    }
    std::vector<int64_t> positions;
    for (const auto& [disagreement, entry] : worst) {
        positions.push_back(entry.first);
        comparison.worstSamples.push_back(entry.second);
    }
    const auto views = viewsOf(all.pick(positions), false, job);
    for (size_t i = 0; i < views.size(); ++i) {
        comparison.worstSamples[i].view = views[i];
    }
}

std::map<std::string, Deployment> Comparer::floatTwins(const fs::path& scratch,
                                                       const Job& job) const
{
    const LoadedModel& reference = m_entrants.front();
    std::set<std::string> runtimes{reference.model.deployment.runner->runtimeName()};
    std::map<std::string, Deployment> twins;
    for (const auto& [model, samples, example] : m_entrants) {
        const std::string runtime = model.deployment.runner->runtimeName();
        if (!model.deployment.whyNotTimed.empty() || !runtimes.insert(runtime).second) {
            continue;
        }
        try {
            twins[runtime] =
                floatTwinOf(model, reference.model, reference.example.inputs, scratch, job);
        } catch (const Error& error) {
            if (error.kind() == Error::Kind::Cancelled) {
                throw;
            }
            job.note(
                msg("The reference cannot be timed on %1, so the speed of a model on it includes "
                    "the difference between the runtimes. %2")
                    .with(runtime, error.cause()));
        }
    }
    return twins;
}

void Comparer::measureSpeed(Comparison& comparison, const Job& job) const
{
    const ScratchFolder scratch;
    const std::map<std::string, Deployment> twins = floatTwins(scratch.path(), job);
    job.begin(msg("Timing"));
    const LoadedModel& reference = m_entrants.front();
    std::vector<TimedCall> calls;
    for (const auto& [model, samples, example] : m_entrants) {
        if (model.deployment.whyNotTimed.empty()) {
            calls.push_back({*model.deployment.runner, example.inputs});
        }
    }
    std::map<std::string, size_t> twinCalls; // by runtime
    for (const auto& [runtime, twin] : twins) {
        twinCalls[runtime] = calls.size();
        calls.push_back({*twin.runner, reference.example.inputs});
    }
    restThreads();
    const std::optional<double> controlRate = m_request.evaluation.controlRate;
    const std::vector<Timing> timings = measureLatency(calls, controlRate.has_value(), job);
    const std::optional<Latency>& first = comparison.models.front().latency;
    auto timing = timings.begin();
    for (size_t i = 0; i < m_entrants.size(); ++i) {
        const auto& [model, samples, example] = m_entrants[i];
        ComparedModel& result = comparison.models[i];
        result.whyNoLatency = model.deployment.whyNotTimed;
        if (!result.whyNoLatency.empty()) {
            continue;
        }
        const Timing& own = *timing++;
        Latency& latency = result.latency.emplace(
            Latency::of(own, *model.deployment.runner, example.paddedSize, controlRate));
        if (!first || first->batchSize != example.paddedSize) {
            continue;
        }
        const bool hasTwin = twinCalls.contains(latency.runtime);
        const Timing& baseline = timings[hasTwin ? twinCalls.at(latency.runtime) : 0];
        std::vector<double> ratios;
        std::ranges::transform(baseline.calls, own.calls, std::back_inserter(ratios),
                               std::divides());
        result.speedup = medianOf(ratios);
        result.spansRuntimes = !hasTwin && first->runtime != latency.runtime;
        if (hasTwin) {
            latency.floatMilliseconds = baseline.median;
            job.note(
                msg("The speed of a model on %1 is over that of the reference on %1 too. Their "
                    "peak memory includes the difference between the runtimes.")
                    .with(latency.runtime));
        }
    }
}

Comparison Comparer::measure(const Job& outerJob)
{
    const ThreadCountScope threads(m_request.threads);
    const Job job = outerJob.recordingTo(m_notices);
    const InputSpec& inputSpec = m_entrants.front().samples.inputSpec();
    Comparison comparison{.samples = m_request.evaluation.samples,
                          .inputs = m_request.inputs(),
                          .takesPhotos = takesOneImage(inputSpec.signature),
                          .takesText =
                              inputSpec.takesText() && !inputSpec.sidecars.tokenizer.empty()};
    for (const LoadedModel& entrant : m_entrants) {
        comparison.models.push_back({entrant.model.name,
                                     shortNameOf(m_request.sources, comparison.models.size()),
                                     entrant.model.sizeBytes});
    }
    measureQuality(comparison, job);
    measureSpeed(comparison, job);
    Stage stage(job, msg("Profiling"), std::ssize(m_entrants), 0, Progress::Unit::Steps);
    for (size_t i = 0; i < m_entrants.size(); ++i) {
        profileModel(m_entrants[i].model, m_entrants[i].example.inputs, comparison.models[i], job);
        stage.advance(1);
    }
    comparison.notices = m_notices;
    return comparison;
}

ComparedSample Comparer::answerOne(const std::vector<Samples>& samples, const Job& job) const
{
    std::vector<QualityMeter> none;
    ComparedSample sample = answer(samples, none, job).front();
    sample.view = viewsOf(samples.front(), false, job).front();
    return sample;
}

ComparedSample Comparer::tryPhoto(const fs::path& file, const Job& job)
{
    requireExists(file);
    std::vector<Samples> samples;
    for (const LoadedModel& entrant : m_entrants) {
        const InputSpec& inputSpec = entrant.samples.inputSpec();
        samples.emplace_back(
            std::make_shared<ImageDataset>(std::vector{file}, std::vector<int64_t>(), inputSpec),
            inputSpec, std::nullopt);
    }
    return answerOne(samples, job);
}

ComparedSample Comparer::tryText(const std::string& text, const Job& job)
{
    std::vector<Samples> samples;
    for (const LoadedModel& entrant : m_entrants) {
        const InputSpec& inputSpec = entrant.samples.inputSpec();
        const int64_t limit = TextDataset::lengthLimit(inputSpec);
        // Cancelling kills the tokenizer's process, so it is cached again only after it answers.
        const std::string key = tokenizerKey(inputSpec.sidecars);
        std::unique_ptr<Tokenizer> tokenizer = std::move(m_tokenizers[key]);
        tokenizer =
            tokenizer ? std::move(tokenizer) : std::make_unique<Tokenizer>(inputSpec.sidecars);
        const TextSample sample{.tokens = tokenizer->encode({{text}}, limit, job).at(0),
                                .text = text};
        m_tokenizers[key] = std::move(tokenizer);
        if (sample.tokens.cut) {
            job.warn(msg("The text is cut to its first %1 tokens.").with(limit));
        }
        samples.emplace_back(
            std::make_shared<TextDataset>(entrant.model.file, std::vector{sample}, inputSpec),
            inputSpec, std::nullopt);
    }
    ComparedSample sample = answerOne(samples, job);
    sample.view.name.clear(); // typed text has no file name
    return sample;
}

} // namespace bitpress
