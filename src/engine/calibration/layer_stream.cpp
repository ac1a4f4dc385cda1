#include "engine/calibration/layer_stream.h"

#include "engine/calibration/layer_rows.h"

#include <algorithm>
#include <random>

namespace bitpress {
namespace {

constexpr int64_t mostStreamBytes = int64_t{2} << 30;
// More rows than this barely improve the Hessian, and each costs width² operations.
constexpr int64_t rowsForEachColumn = 8;
constexpr int64_t fewestRows = 16384;

/// The indices of the rows that are not batch padding or padding tokens, where that can be told.
std::vector<int64_t> realRows(int64_t count, const GroundTruth& groundTruth, int64_t paddedSize)
{
    const bool byToken =
        !groundTruth.realTokens.empty() && count == paddedSize * groundTruth.length();
    const int64_t real = count % paddedSize == 0 ? count / paddedSize * groundTruth.samples : count;
    std::vector<int64_t> rows;
    for (int64_t row = 0; row < real; ++row) {
        if (!byToken || groundTruth.realTokens[row]) {
            rows.push_back(row);
        }
    }
    return rows;
}

} // namespace

LayerStream::LayerStream(const Model& model, const Samples& samples, int64_t batchSize,
                         const Job& job)
    : m_model(model), m_stepper(model)
{
    const int64_t size = samples.batchSizeFor(batchSize);
    const int64_t batchBytes = m_stepper.peakBytes(samples.slice(0, size).batch(job).inputs, job);
    const Samples fitting =
        samples.slice(0, std::max<int64_t>(mostStreamBytes / (batchBytes + 1), 1) * size);
    if (fitting.size() < samples.size()) {
        job.note(
            msg("The slow repairs use %1 of the %2 calibration samples, to bound their memory.")
                .with(fitting.size(), samples.size()));
    }
    fitting.forEachBatch(size, job, [&](const Batch& batch) {
        m_stepper.start(batch.inputs);
        m_groundTruths.push_back(batch.groundTruth);
        m_paddedSizes.push_back(batch.paddedSize);
    });
}

void LayerStream::gather(const Node& layer, LayerMoments& moments, const Job& job)
{
    const Shape shape = m_model.findWeight(layer.valueOf("weight"))->tensor.shape();
    const int64_t wanted = std::max(countOf(shape) / shape[0] * rowsForEachColumn, fewestRows);
    std::seed_seq seed(layer.id.begin(), layer.id.end()); // the same rows in any plan
    std::mt19937_64 random(seed);
    for (size_t batch = 0; batch < m_groundTruths.size(); ++batch) {
        const LayerRows all(layer, shape, m_stepper.inputOf(batch, layer, job));
        std::vector<int64_t> rows;
        std::ranges::sample(realRows(all.count(), m_groundTruths[batch], m_paddedSizes[batch]),
                            std::back_inserter(rows), (wanted / std::ssize(m_groundTruths)) + 1,
                            random);
        if (!rows.empty()) {
            moments.add(all.take(rows));
        }
    }
}

} // namespace bitpress
