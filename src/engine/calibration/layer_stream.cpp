#include "engine/calibration/layer_stream.h"

#include <algorithm>
#include <random>

namespace bitpress {
namespace {

constexpr int64_t mostStreamBytes = int64_t{2} << 30;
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

LayerStream::LayerStream(const Model& model, Samples samples, const Extent& extent, const Job& job)
    : m_model(model), m_samples(std::move(samples)), m_extent(extent), m_stepper(model)
{
    m_extent.batchSize = m_samples.batchSizeFor(extent.batchSize);
    m_extent.firstSamples = std::min(extent.firstSamples, m_samples.size());
    m_peakBytes =
        m_stepper.peakBytes(m_samples.slice(0, m_extent.batchSize).batch(job).inputs, job);
    const auto most = std::ranges::max_element(m_peakBytes, {}, [](auto& at) { return at.second; });
    if (most != m_peakBytes.end() &&
        roomAt(most->first) * m_extent.batchSize < m_extent.firstSamples) {
        job.note(msg("The slow repairs start with %1 of the %2 calibration samples, to bound their "
                     "memory.")
                     .with(roomAt(most->first) * m_extent.batchSize, m_extent.firstSamples));
    }
}

int64_t LayerStream::roomAt(const std::string& layer) const
{
    return std::max<int64_t>(mostStreamBytes / (m_peakBytes.at(layer) + 1), 1);
}

LayerRows LayerStream::rowsOf(size_t batch, const Node& layer, const Job& job)
{
    if (batch == m_batches.size()) {
        const int64_t size = m_extent.batchSize;
        const Batch next = m_samples.slice(std::ssize(m_batches) * size, size).batch(job);
        m_stepper.start(next.inputs);
        m_batches.push_back({next.groundTruth, next.paddedSize});
    }
    const Node& own = *std::ranges::find(m_model.graph.nodes, layer.id, &Node::id);
    return {own, m_model.findWeight(own.valueOf("weight"))->tensor.shape(),
            m_stepper.inputOf(batch, own, job)};
}

void LayerStream::sampleRows(const Node& layer, const Job& job, const Visit& visit)
{
    const Shape shape = m_model.findWeight(layer.valueOf("weight"))->tensor.shape();
    const int64_t wanted =
        std::max(countOf(shape) / shape[0] * m_extent.rowsForEachColumn, fewestRows);
    const auto batchesOf = [&](int64_t samples) {
        return std::min((samples + m_extent.batchSize - 1) / m_extent.batchSize, roomAt(layer.id));
    };
    const int64_t first = std::max(batchesOf(m_extent.firstSamples), std::ssize(m_batches));
    std::seed_seq seed(layer.id.begin(), layer.id.end()); // the same rows in any plan
    std::mt19937_64 random(seed);
    int64_t taken = 0;
    for (int64_t batch = 0;
         batch < first || (taken < wanted && batch < batchesOf(m_samples.size())); ++batch) {
        const LayerRows all = rowsOf(batch, layer, job);
        const auto& [groundTruth, paddedSize] = m_batches[batch];
        std::vector<int64_t> rows;
        std::ranges::sample(realRows(all.count(), groundTruth, paddedSize),
                            std::back_inserter(rows), (wanted / first) + 1, random);
        if (!rows.empty()) {
            visit(batch, all, rows);
        }
        taken += std::ssize(rows);
    }
}

void LayerStream::gather(const Node& layer, LayerMoments& moments, const Job& job)
{
    sampleRows(layer, job, [&](size_t, const LayerRows& all, const std::vector<int64_t>& rows) {
        moments.add(all.take(rows));
    });
}

void LayerStream::gatherWith(LayerStream& other, const Node& layer,
                             const std::function<void(const Tensor&, const Tensor&)>& visit,
                             const Job& job)
{
    m_peakBytes.at(layer.id) = other.m_peakBytes.at(layer.id) * 2; // the two share the limit
    sampleRows(layer, job,
               [&](size_t batch, const LayerRows& all, const std::vector<int64_t>& rows) {
                   while (other.m_batches.size() < batch) {
                       other.rowsOf(other.m_batches.size(), layer, job);
                   }
                   visit(all.take(rows), other.rowsOf(batch, layer, job).take(rows));
               });
}

} // namespace bitpress
