#include "engine/tasks/embedding/embedding.h"

#include "engine/core/text.h"
#include "engine/metrics/answer.h"
#include "engine/metrics/bootstrap_meter.h"
#include "engine/metrics/quality.h"
#include "engine/tasks/embedding/neighbour_pool.h"
#include "engine/tasks/embedding/rank_correlation.h"

#include <cmath>
#include <numeric>

namespace bitpress {
namespace {

/// Points of the task's metric for each percent of `CentredError`, fitted to labelled losses.
constexpr double weightOfEmbeddings = 0.2;
/// A longer row is a map of features, and nothing that is searched by.
constexpr size_t widestEmbedding = 8192;

const Metric* spearmanMetric()
{
    static const Metric metric{"spearman", msg("Spearman"), true,
                               Measure{"spearman", msg("points of Spearman correlation lost")}, 4};
    return &metric;
}

const Metric* meanCosineMetric()
{
    static const Metric metric{.name = "mean_cosine",
                               .title = msg("Mean cosine"),
                               .isShare = false,
                               .decimals = 4,
                               .withoutInterval =
                                   msg("%1, the mean cosine similarity between two embeddings")};
    return &metric;
}

std::vector<const Metric*> embeddingAgreements()
{
    static const Metric overlap{.name = "neighbour_overlap",
                                .title = msg("Same neighbours"),
                                .asAgreement =
                                    msg("%1 of the ten nearest neighbours are the same")};
    static const Metric cosine{.name = "cosine",
                               .title = msg("Cosine"),
                               .decimals = 4,
                               .asAgreement = msg("%1 between the two embeddings of a sample")};
    return {&overlap, &cosine};
}

const Measure* embeddingError()
{
    static const Measure measure{"embedding_error", msg("points of embedding error")};
    return &measure;
}

double cosineOf(std::span<const float> a, std::span<const float> b)
{
    double product = 0;
    double squaresA = 0;
    double squaresB = 0;
    for (size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
        product += double{a[i]} * b[i];
        squaresA += double{a[i]} * a[i];
        squaresB += double{b[i]} * b[i];
    }
    const double cosine = product / std::sqrt(squaresA * squaresB);
    return std::isfinite(cosine) ? cosine : (squaresA == squaresB ? 1 : 0);
}

/// Of unit length, or zero if it has no direction.
std::vector<float> directionOf(std::span<const float> embedding)
{
    const double length = std::sqrt(std::transform_reduce(
        embedding.begin(), embedding.end(), 0.0, std::plus(), [](double x) { return x * x; }));
    std::vector<float> direction(embedding.size());
    for (size_t i = 0; i < direction.size() && length > 0 && std::isfinite(length); ++i) {
        direction[i] = static_cast<float>(embedding[i] / length);
    }
    return direction;
}

bool embedsTokens(const TaskSpec& spec)
{
    return !spec.outputs.empty() && spec.outputs[0].perToken;
}

/// One direction for each sample: the mean of its tokens, or else the first output that is one
/// vector for each, such as a vision model's pooled one. Empty if there is none.
std::vector<std::vector<float>> directionsOf(const std::vector<Tensor>& outputs, bool perToken,
                                             const GroundTruth& groundTruth)
{
    const auto isVector = [&](const Tensor& output) {
        return isFloating(output.dtype()) && output.rank() >= 2 &&
               output.shape()[0] == groundTruth.samples &&
               output.count() == groundTruth.samples * output.shape()[1];
    };
    const auto source = perToken ? outputs.begin() : std::ranges::find_if(outputs, isVector);
    if (source == outputs.end()) {
        return {};
    }
    const Tensor floats = source->as(DType::Float32);
    std::vector<std::vector<float>> sums(groundTruth.samples);
    for (const Row& row : rowsOf(floats.shape(), perToken, groundTruth)) {
        std::vector<float>& sum = sums[row.sample];
        sum.resize(row.size);
        std::ranges::transform(sum, floats.values<float>().subspan(row.start, row.size),
                               sum.begin(), std::plus());
    }
    std::ranges::transform(sums, sums.begin(), directionOf);
    return sums;
}

/// Correlates the cosines of pairs with their scores. Also gives the mean cosine between any two of
/// a model's embeddings, which is near 1 if they collapse.
class SimilarityMeter : public BootstrapMeter {
public:
    explicit SimilarityMeter(const TaskSpec& spec)
        : BootstrapMeter({spearmanMetric()}), m_perToken(embedsTokens(spec))
    {
    }

    void add(const std::vector<Tensor>& outputs, const GroundTruth& groundTruth) override
    {
        const Tensor floats = outputs[0].as(DType::Float32);
        for (const Row& row : rowsOf(floats.shape(), m_perToken, groundTruth)) {
            const std::vector<float> direction =
                directionOf(floats.values<float>().subspan(row.start, row.size));
            m_directionSum.resize(direction.size());
            std::ranges::transform(m_directionSum, direction, m_directionSum.begin(), std::plus());
            m_directions += std::ranges::any_of(direction, std::identity()) ? 1 : 0;
        }
        const auto directions = directionsOf(outputs, m_perToken, groundTruth);
        for (size_t i = 0; i < std::min(directions.size(), groundTruth.annotations.size()); ++i) {
            const Annotation& truth = groundTruth.annotations[i];
            if (const auto pair = m_pairs.add(truth.part, directions[i]);
                pair.size() == 2 && truth.isLabelled) {
                m_scores.push_back(truth.values.at(0));
                m_cosines.push_back(cosineOf(pair[0], pair[1]));
            }
        }
    }

    Scores result() const override
    {
        Scores scores = BootstrapMeter::result();
        if (m_directions >= 2) {
            // The squared length of a sum of unit vectors is their count plus every pair's cosine.
            const auto n = static_cast<double>(m_directions);
            const double squaredLength = std::inner_product(
                m_directionSum.begin(), m_directionSum.end(), m_directionSum.begin(), 0.0);
            const double mean = (squaredLength - n) / (n * (n - 1));
            scores.push_back({meanCosineMetric(), {mean, mean, mean}});
        }
        return scores;
    }

protected:
    int64_t labelledSamples() const override { return std::ssize(m_scores); }

    Statistic statistic() const override
    {
        return [correlation = RankCorrelation(m_scores, m_cosines)](std::span<const int> counts) {
            return std::vector{correlation(counts)};
        };
    }

private:
    bool m_perToken;
    std::vector<double> m_directionSum;
    int64_t m_directions = 0;
    PartCollector<std::vector<float>> m_pairs;
    std::vector<double> m_scores;
    std::vector<double> m_cosines;
};

class NeighbourMeter : public AgreementMeter {
public:
    explicit NeighbourMeter(const TaskSpec& spec) : m_perToken(embedsTokens(spec)) {}

    void add(const std::vector<Tensor>& expected, const std::vector<Tensor>& actual,
             const GroundTruth& groundTruth) override
    {
        const int64_t first = std::ssize(m_cosines);
        for (int64_t sample = 0; sample < groundTruth.samples; ++sample) {
            m_cosines.push_back({first + sample});
        }
        const Tensor before = expected[0].as(DType::Float32);
        const Tensor after = actual[0].as(DType::Float32);
        for (const Row& row : rowsOf(before.shape(), m_perToken, groundTruth)) {
            if (before.shape() == after.shape()) {
                Contribution& sum = m_cosines[first + row.sample];
                sum.numerator += cosineOf(before.values<float>().subspan(row.start, row.size),
                                          after.values<float>().subspan(row.start, row.size));
                sum.denominator += 1;
            }
        }
        const auto wanted = directionsOf(expected, m_perToken, groundTruth);
        const auto given = directionsOf(actual, m_perToken, groundTruth);
        for (size_t i = 0; i < std::min(wanted.size(), given.size()); ++i) {
            m_width = m_width.value_or(wanted[i].size());
            m_areSearchable = m_areSearchable && wanted[i].size() == m_width &&
                              given[i].size() == m_width && *m_width > 0 &&
                              *m_width <= widestEmbedding;
            if (m_areSearchable) {
                m_pool.add(wanted[i], given[i]);
            }
        }
    }

    Scores result() const override
    {
        std::vector<Contribution> overlaps;
        for (const Neighbours& lists : neighbours()) {
            overlaps.push_back({std::ssize(overlaps), lists.overlap, 1});
        }
        Scores scores{{embeddingAgreements()[1], meanSimilarity(m_cosines)}};
        if (!overlaps.empty()) {
            scores.insert(scores.begin(), {embeddingAgreements()[0], meanSimilarity(overlaps)});
        }
        return scores;
    }

    std::vector<Neighbours> neighbours() const override
    {
        return m_areSearchable ? m_pool.neighbours() : std::vector<Neighbours>();
    }

private:
    bool m_perToken;
    std::vector<Contribution> m_cosines;
    NeighbourPool m_pool;
    std::optional<size_t> m_width;
    bool m_areSearchable = true;
};

class Embedding : public Task {
public:
    Embedding()
        : Task({.name = "embedding",
                .title = msg("Embedding"),
                .metrics = {spearmanMetric(), meanCosineMetric()},
                .errorMeasure = embeddingError(),
                .errorWeight = weightOfEmbeddings,
                .annotation = AnnotationKind::PairScore,
                .agreements = embeddingAgreements()})
    {
    }

    std::unique_ptr<ScoreMeter> newMeter(const TaskSpec& spec) const override
    {
        return std::make_unique<SimilarityMeter>(spec);
    }

    std::unique_ptr<AgreementMeter> newAgreementMeter(const TaskSpec& spec) const override
    {
        return std::make_unique<NeighbourMeter>(spec);
    }

    void describe(const TaskSpec&, const SampleOutputs& sample, Answer& answer) const override
    {
        double sum = 0;
        for (const auto& [expected, actual] : sample.rows) {
            sum += cosineOf(expected, actual);
        }
        answer.isRelative = true;
        answer.text = msg("a cosine of %1 with the reference")
                          .with(formatFixed(sum / static_cast<double>(sample.rows.size()), 4));
    }
};

} // namespace

const Task* embeddingTask()
{
    static const Embedding instance;
    return &instance;
}

} // namespace bitpress
