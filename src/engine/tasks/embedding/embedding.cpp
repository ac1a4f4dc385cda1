#include "engine/tasks/embedding/embedding.h"

#include "engine/metrics/quality.h"

#include <cmath>
#include <numeric>

namespace bitpress {
namespace {

/// Points of the task's metric for each percent of `CentredError`, fitted to labelled losses.
constexpr double weightOfEmbeddings = 0.2;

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

const Measure* embeddingError()
{
    static const Measure measure{"embedding_error", msg("points of embedding error")};
    return &measure;
}

/// The mean cosine between two of a model's own embeddings, which is near 1 if they collapse.
class MeanCosineMeter : public ScoreMeter {
public:
    explicit MeanCosineMeter(const TaskSpec& spec)
        : m_perToken(!spec.outputs.empty() && spec.outputs[0].perToken)
    {
    }

    void add(const Tensor& output, const GroundTruth& groundTruth) override
    {
        const Tensor floats = output.as(DType::Float32);
        for (const Row& row : rowsOf(output.shape(), m_perToken, groundTruth)) {
            addDirection(floats.values<float>().subspan(row.start, row.size));
        }
    }

    Scores result() const override
    {
        if (m_directions < 2) {
            return {};
        }
        // The squared length of a sum of unit vectors is their count plus every pair's cosine.
        const auto n = static_cast<double>(m_directions);
        const double squaredLength = std::inner_product(
            m_directionSum.begin(), m_directionSum.end(), m_directionSum.begin(), 0.0);
        const double mean = (squaredLength - n) / (n * (n - 1));
        return {{meanCosineMetric(), {mean, mean, mean}}};
    }

private:
    void addDirection(std::span<const float> embedding)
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

    bool m_perToken;
    std::vector<double> m_directionSum;
    int64_t m_directions = 0;
};

double cosineOf(std::span<const float> a, std::span<const float> b)
{
    double product = 0;
    double squaresA = 0;
    double squaresB = 0;
    for (size_t i = 0; i < a.size(); ++i) {
        product += double{a[i]} * b[i];
        squaresA += double{a[i]} * a[i];
        squaresB += double{b[i]} * b[i];
    }
    const double cosine = product / std::sqrt(squaresA * squaresB);
    return std::isfinite(cosine) ? cosine : (squaresA == squaresB ? 1 : 0);
}

class Embedding : public Task {
public:
    Embedding()
        : Task({.name = "embedding",
                .title = msg("Embedding"),
                .metrics = {meanCosineMetric()},
                .errorMeasure = embeddingError(),
                .errorWeight = weightOfEmbeddings})
    {
    }

    std::unique_ptr<ScoreMeter> newMeter(const TaskSpec& spec) const override
    {
        return std::make_unique<MeanCosineMeter>(spec);
    }

    std::optional<double> similarity(std::span<const float> expected,
                                     std::span<const float> actual) const override
    {
        return cosineOf(expected, actual);
    }

    void recordSimilarity(const std::vector<Contribution>& samples, Quality& quality) const override
    {
        quality.cosine = meanSimilarity(samples);
    }
};

} // namespace

const Task* embeddingTask()
{
    static const Embedding instance;
    return &instance;
}

} // namespace bitpress
