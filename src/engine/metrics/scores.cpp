#include "engine/metrics/scores.h"

#include "engine/metrics/actions.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace bitpress {
namespace {

constexpr double highestLoss = 700; // its exponential still fits a double

/// In nats.
double lossOf(std::span<const float> scores, int64_t label)
{
    const float highest = std::ranges::max(scores);
    double total = 0;
    for (const float score : scores) {
        total += std::exp(score - highest);
    }
    const double loss = std::log(total) + highest - scores[label];
    return std::isfinite(loss) ? std::min(loss, highestLoss) : highestLoss;
}

int64_t classesAhead(std::span<const float> scores, int64_t label)
{
    int64_t ahead = std::isnan(scores[label]) ? std::ssize(scores) : 0;
    for (int64_t other = 0; other < std::ssize(scores); ++other) {
        const bool winsTie = scores[other] == scores[label] && other < label;
        ahead += scores[other] > scores[label] || winsTie ? 1 : 0;
    }
    return ahead;
}

bool isEntityTag(const std::string& name)
{
    return name.starts_with("B-") || name.starts_with("I-");
}

/// (type, first word, end), read from BIO tags as CoNLL's script does: a stray I- opens an entity.
std::set<std::tuple<std::string, size_t, size_t>> entitiesIn(const std::vector<int64_t>& tags,
                                                             const std::vector<std::string>& names)
{
    std::set<std::tuple<std::string, size_t, size_t>> entities;
    for (size_t start = 0, end = 1; start < tags.size(); start = end++) {
        if (isEntityTag(names[tags[start]])) {
            const std::string type = names[tags[start]].substr(2);
            while (end < tags.size() && names[tags[end]] == "I-" + type) {
                ++end;
            }
            entities.emplace(type, start, end);
        }
    }
    return entities;
}

Estimate withinShares(const Estimate& estimate)
{
    return {estimate.value, std::max(estimate.low, 0.0), std::min(estimate.high, 1.0)};
}

Estimate exponential(const Estimate& estimate, double minus = 0)
{
    return {std::exp(estimate.value) - minus, std::exp(estimate.low) - minus,
            std::exp(std::min(estimate.high, highestLoss)) - minus};
}

} // namespace

const Choices<Metric>& metrics()
{
    static const Choices<Metric> all{{"top1", Metric::Top1},
                                     {"top5", Metric::Top5},
                                     {"accuracy", Metric::Accuracy},
                                     {"f1", Metric::F1},
                                     {"perplexity", Metric::Perplexity},
                                     {"mean_cosine", Metric::MeanCosine},
                                     {"action_error", Metric::ActionError}};
    return all;
}

Message describe(Metric metric)
{
    switch (metric) {
    case Metric::Top1:
        return msg("Top-1");
    case Metric::Top5:
        return msg("Top-5");
    case Metric::Accuracy:
        return msg("Accuracy");
    case Metric::F1:
        return msg("F1");
    case Metric::Perplexity:
        return msg("Perplexity");
    case Metric::MeanCosine:
        return msg("Likeness");
    case Metric::ActionError:
        return msg("Demo error");
    }
    return {};
}

bool isShare(Metric metric)
{
    return metric != Metric::Perplexity && metric != Metric::MeanCosine &&
           metric != Metric::ActionError;
}

int64_t topClass(std::span<const float> scores)
{
    return std::ranges::max_element(scores) - scores.begin();
}

ScoreMeter::ScoreMeter(Task task)
    : m_task(std::move(task)), m_tagsEntities(m_task.kind == TaskKind::TokenClassification &&
                                              std::ssize(m_task.classNames) == m_task.classCount &&
                                              std::ranges::any_of(m_task.classNames, isEntityTag))
{
}

void ScoreMeter::addRow(std::span<const float> row, int64_t label, Answers& answers)
{
    if (label < 0 || label >= std::ssize(row)) {
        throw std::out_of_range("a label is not among the model's classes");
    }
    Contribution& main = m_main.back();
    main.denominator += 1;
    if (m_task.kind == TaskKind::LanguageModel) {
        main.numerator += lossOf(row, label);
        return;
    }
    const int64_t ahead = classesAhead(row, label);
    main.numerator += ahead == 0 ? 1 : 0;
    m_top5Hits += ahead < 5 ? 1 : 0;
    answers.expected.push_back(label);
    answers.given.push_back(topClass(row));
}

void ScoreMeter::addActions(const Tensor& output, const Tensor& demonstrated)
{
    const Tensor actions = physicalActions(output, m_task.actions.at(0));
    for (int64_t row = 0; row < actions.shape()[0]; ++row) {
        m_main.push_back(demonstrationError(demonstrated.rows(row, 1).values<float>(),
                                            actions.rows(row, 1).values<float>()));
        m_main.back().sample = std::ssize(m_main) - 1;
    }
}

void ScoreMeter::addDirection(std::span<const float> embedding)
{
    double squares = 0;
    for (const double value : embedding) {
        squares += value * value;
    }
    m_directionSum.resize(embedding.size());
    if (squares > 0 && std::isfinite(squares)) {
        ++m_directions;
        for (size_t i = 0; i < embedding.size(); ++i) {
            m_directionSum[i] += embedding[i] / std::sqrt(squares);
        }
    }
}

void ScoreMeter::countClasses(const Answers& answers, int64_t sample)
{
    for (size_t i = 0; i < answers.expected.size(); ++i) {
        const double hit = answers.expected[i] == answers.given[i] ? 1 : 0;
        for (const int64_t positive : {answers.expected[i], answers.given[i]}) {
            if (m_task.classCount > 2 ||
                positive == 1) { // of two classes, the second is the positive
                m_f1.push_back({sample, hit, 1, positive});
            }
        }
    }
}

void ScoreMeter::countEntities(const Answers& answers, int64_t sample)
{
    const auto expected = entitiesIn(answers.expected, m_task.classNames);
    const auto given = entitiesIn(answers.given, m_task.classNames);
    const auto found =
        std::ranges::count_if(given, [&](const auto& entity) { return expected.contains(entity); });
    m_f1.push_back({sample, static_cast<double>(2 * found),
                    static_cast<double>(expected.size() + given.size())});
}

void ScoreMeter::add(const Tensor& output, const Truth& truth)
{
    if (const Tensor* demonstrated = truth.actionsFor(0)) {
        addActions(output, *demonstrated);
    }
    const bool embeds = m_task.kind == TaskKind::Embedding && !m_task.outputs.empty();
    if (!embeds && (truth.labels.empty() || m_task.classCount == 0)) {
        return;
    }
    const Tensor floats = output.as(DType::Float32);
    const std::span<float> values = floats.values<float>();
    const std::vector<Row> rows = rowsOf(output.shape(), m_task.outputs[0].perToken, truth);
    if (embeds) {
        for (const Row& row : rows) {
            addDirection(values.subspan(row.start, row.size));
        }
        return;
    }
    auto row = rows.begin();
    for (int64_t inBatch = 0; inBatch < truth.samples; ++inBatch) {
        const int64_t sample = std::ssize(m_main);
        m_main.push_back({sample});
        Answers answers;
        for (; row != rows.end() && row->sample == inBatch; ++row) {
            if (const int64_t label = truth.labels.at(row->label); label != ignoredLabel) {
                addRow(values.subspan(row->start, row->size), label, answers);
            }
        }
        m_tagsEntities ? countEntities(answers, sample) : countClasses(answers, sample);
    }
}

Scores ScoreMeter::result() const
{
    if (m_directions > 1) {
        // The squared length of a sum of unit vectors is their count plus every pair's cosine.
        const auto n = static_cast<double>(m_directions);
        const double mean = (std::inner_product(m_directionSum.begin(), m_directionSum.end(),
                                                m_directionSum.begin(), 0.0) -
                             n) /
                            (n * (n - 1));
        return {{Metric::MeanCosine, {mean, mean, mean}}};
    }
    if (std::ranges::none_of(m_main, &Contribution::denominator)) {
        return {};
    }
    if (m_task.kind == TaskKind::LanguageModel) {
        return {{Metric::Perplexity, exponential(meanOfRatios(m_main))}};
    }
    if (m_task.kind == TaskKind::Policy) {
        return {{Metric::ActionError, meanOfRatios(m_main)}};
    }
    const int64_t total = std::ssize(m_main);
    const Estimate accuracy =
        m_task.kind == TaskKind::Classification
            ? proportion(std::ranges::count(m_main, 1.0, &Contribution::numerator), total)
            : withinShares(meanOfRatios(m_main));
    if (!m_task.takesImages) {
        return {{Metric::Accuracy, accuracy}, {Metric::F1, withinShares(meanOfRatios(m_f1))}};
    }
    Scores scores{{Metric::Top1, accuracy}};
    if (m_task.classCount > 5) {
        scores.push_back({Metric::Top5, proportion(m_top5Hits, total)});
    }
    return scores;
}

std::optional<Estimate> ScoreMeter::changeFrom(const ScoreMeter& reference) const
{
    if (std::ranges::none_of(m_main, &Contribution::denominator)) {
        return std::nullopt;
    }
    std::vector<Contribution> differences = m_main;
    for (size_t i = 0; i < differences.size(); ++i) {
        differences[i].numerator -= reference.m_main.at(i).numerator;
    }
    if (m_task.kind == TaskKind::Classification) {
        return pairedChange(std::ranges::count(differences, 1.0, &Contribution::numerator),
                            std::ranges::count(differences, -1.0, &Contribution::numerator),
                            std::ssize(differences));
    }
    const Estimate change = meanOfRatios(differences);
    if (m_task.kind == TaskKind::Policy) {
        const double base = std::max(meanOfRatios(reference.m_main).value, 1e-30);
        return Estimate{change.value / base, change.low / base, change.high / base};
    }
    return m_task.kind == TaskKind::LanguageModel ? exponential(change, 1) : change;
}

} // namespace bitpress
