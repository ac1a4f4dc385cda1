// The members of `Comparer` that run the models on samples.

#include "engine/core/digest.h"
#include "engine/data/clip_dataset.h"
#include "engine/data/decoded_dataset.h"
#include "engine/data/image_dataset.h"
#include "engine/data/text_dataset.h"
#include "engine/metrics/row_matching.h"
#include "engine/pipeline/compare.h"

#include <algorithm>
#include <ranges>

namespace bitpress {
namespace {

constexpr int64_t mostPredictions = 500;

std::string tokenizerKey(const SidecarFiles& files)
{
    const fs::path whole = files.tokenizer / "tokenizer.json";
    const fs::path settings = files.tokenizer / "tokenizer_config.json";
    return fs::exists(whole) && fs::exists(settings) ? sha256(readFile(whole) + readFile(settings))
                                                     : files.tokenizer.string();
}

Prediction predictionOf(const ComparedSample& sample)
{
    const std::vector<double>& labels = sample.view.annotation.values;
    Prediction prediction{labels.empty() ? std::nullopt : std::optional(labels[0])};
    for (const Answer& answer : sample.answers) {
        prediction.values.push_back(answer.values.at(0));
    }
    return prediction;
}

void addNeighbours(Answer& answer, const Neighbours& lists, const Samples& samples)
{
    using enum MarkedText::Mark;
    const auto add = [&](int64_t position, MarkedText::Mark mark) {
        const std::string text = samples.textOf(position);
        answer.neighbours.push_back(
            {text.empty() ? fs::path(samples.nameOf(position)).filename().string() : text, mark});
    };
    for (const int64_t position : lists.candidate) {
        add(position, std::ranges::count(lists.reference, position) > 0 ? Same : Differs);
    }
    for (const int64_t position : lists.reference) {
        if (std::ranges::count(lists.candidate, position) == 0) {
            add(position, Missing);
        }
    }
    answer.differs = lists.overlap < 1;
    answer.disagreement = 1 - lists.overlap;
}

} // namespace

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
        const auto outputs = batch.answerOf(*model.deployment.runner, job);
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
        if (!groundTruth.annotations.empty()) {
            answered[sample].view.annotation.values = groundTruth.annotations[sample].values;
        }
    }
    return answered;
}

void Comparer::addFurtherDraws(std::vector<QualityMeter>& meters, int64_t batchSize,
                               const Job& job) const
{
    const Samples& all = m_entrants.front().samples;
    std::vector<std::vector<Samples>> draws; // by entrant
    for (const LoadedModel& entrant : m_entrants) {
        draws.push_back(entrant.samples.furtherDraws());
        // A file that hides its noise has no copies, and draws its own.
        draws.back().resize(draws.front().size(), entrant.samples);
    }
    for (size_t draw = 0; draw < draws.front().size(); ++draw) {
        for (int64_t position = 0; position < all.size(); position += batchSize) {
            std::vector<Samples> parts;
            parts.reserve(draws.size());
            for (const std::vector<Samples>& copies : draws) {
                parts.push_back(copies[draw].slice(position, batchSize));
            }
            answer(parts, meters, job);
        }
    }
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
    // Maps disagreement to the sample's position and answers, the worst first.
    std::multimap<double, std::pair<int64_t, ComparedSample>, std::greater<>> ranked;
    const int64_t stride = 1 + ((all.size() - 1) / mostPredictions);
    Stage stage(job, msg("Comparing"), all.size());
    for (int64_t position = 0; position < all.size();) {
        const std::vector<Samples> parts = slicesAt(position, batchSize);
        for (const ComparedSample& sample : answer(parts, meters, job)) {
            if (position % stride == 0 && !sample.answers[0].values.empty() &&
                m_request.worstSampleCount > 0) {
                comparison.predictions.push_back(predictionOf(sample));
            }
            ranked.emplace(sample.disagreement(), std::pair(position++, sample));
            if (std::ssize(ranked) > m_request.worstSampleCount) {
                ranked.erase(std::prev(ranked.end()));
            }
        }
        stage.advance(parts.front().size());
    }
    addFurtherDraws(meters, batchSize, job);

    for (size_t i = 0; i < m_entrants.size(); ++i) {
        const Runner& runner = *m_entrants[i].model.deployment.runner;
        meters[i].settle(true, job);
        comparison.models[i].evaluation = {meters[i].result(), runner.runtimeName(),
                                           runner.simulates()};
    }
    auto worst = worstByNeighbours(meters, job);
    if (worst.empty()) {
        std::ranges::copy(std::views::values(ranked), std::back_inserter(worst));
    }
    std::vector<int64_t> positions;
    for (const auto& [position, sample] : worst) {
        positions.push_back(position);
        comparison.worstSamples.push_back(sample);
    }
    const auto views = viewsOf(all.pick(positions), false, job);
    for (size_t i = 0; i < views.size(); ++i) {
        comparison.worstSamples[i].view = views[i];
    }
}

std::vector<Samples> Comparer::slicesAt(int64_t position, int64_t count) const
{
    std::vector<Samples> slices;
    slices.reserve(m_entrants.size());
    for (const LoadedModel& entrant : m_entrants) {
        slices.push_back(entrant.samples.slice(position, count));
    }
    return slices;
}

std::vector<std::pair<int64_t, ComparedSample>>
Comparer::worstByNeighbours(const std::vector<QualityMeter>& meters, const Job& job) const
{
    std::vector<std::vector<Neighbours>> lists; // by model and sample
    std::vector<std::pair<double, int64_t>> overlaps;
    for (const QualityMeter& meter : meters) {
        lists.push_back(meter.agreement().neighbours());
        if (lists.back().empty()) {
            return {};
        }
        overlaps.resize(lists.back().size(), {1, 0});
        for (int64_t i = 0; i < std::ssize(overlaps); ++i) {
            overlaps[i] = {std::min(overlaps[i].first, lists.back()[i].overlap), i};
        }
    }
    std::ranges::sort(overlaps);
    std::vector<std::pair<int64_t, ComparedSample>> worst;
    std::vector<QualityMeter> none;
    for (const auto& [overlap, position] :
         overlaps | std::views::take(m_request.worstSampleCount)) {
        ComparedSample sample = answer(slicesAt(position, 1), none, job).front();
        for (size_t model = 0; model < lists.size(); ++model) {
            addNeighbours(sample.answers[model], lists[model][position],
                          m_entrants.front().samples);
        }
        worst.emplace_back(position, sample);
    }
    return worst;
}

ComparedSample Comparer::answerOne(const std::vector<Samples>& samples, const Job& job) const
{
    std::vector<QualityMeter> none;
    ComparedSample sample = answer(samples, none, job).front();
    sample.view = viewsOf(samples.front(), false, job).front();
    return sample;
}

ComparedSample Comparer::tryFile(const fs::path& file, const Job& job)
{
    requireExists(file);
    std::vector<Samples> samples;
    for (const LoadedModel& entrant : m_entrants) {
        const InputSpec& inputSpec = entrant.samples.inputSpec();
        std::shared_ptr<const Dataset> dataset;
        if (inputSpec.takesSound()) {
            dataset = std::make_shared<ClipDataset>(std::vector{Clip{file}}, Labels(),
                                                    sourceSpecOf(inputSpec), job);
        } else {
            dataset = std::make_shared<ImageDataset>(std::vector{file}, Labels(), inputSpec);
        }
        samples.push_back(
            Samples(withDecoderInputs(dataset, inputSpec), inputSpec, std::nullopt).slice(0, 1));
        if (dataset->size() > 1) {
            job.warn(msg("Only the first window is shown."));
        }
    }
    return answerOne(samples, job);
}

ComparedSample Comparer::tryText(const std::string& text, const Job& job)
{
    std::vector<Samples> samples;
    for (const LoadedModel& entrant : m_entrants) {
        const InputSpec& inputSpec = entrant.samples.inputSpec();
        const InputSpec sourceSpec = sourceSpecOf(inputSpec);
        const int64_t limit = TextDataset::lengthLimit(sourceSpec);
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
        const auto typed =
            std::make_shared<TextDataset>(entrant.model.file, std::vector{sample}, sourceSpec);
        samples.emplace_back(withDecoderInputs(typed, inputSpec), inputSpec, std::nullopt);
    }
    ComparedSample sample = answerOne(samples, job);
    sample.view.name.clear(); // typed text has no file name
    return sample;
}

} // namespace bitpress
