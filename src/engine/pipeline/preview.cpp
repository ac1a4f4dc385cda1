#include "engine/pipeline/preview.h"

#include "engine/conversion/convert.h"
#include "engine/runtime/interpreter.h"

#include <algorithm>
#include <chrono>
#include <span>

namespace bitpress {
namespace {

using Seconds = std::chrono::duration<double>;

// Time for the float model in the first round; each point then takes somewhat longer than that.
constexpr double firstRoundSeconds = 0.3;
/// Between two updates of the last point.
constexpr double longestRoundSeconds = 4;
constexpr int64_t mostBytesInRound = 256 << 20;
constexpr int64_t mostSamplesInFirstRound = 128;
/// Of one pass over the samples: what all the points before the last may take together.
constexpr double shareOfEarlierPoints = 0.2;
constexpr double longestSharedRoundSeconds = 60;

int64_t bytesOf(const std::vector<Tensor>& tensors)
{
    int64_t bytes = 0;
    for (const Tensor& tensor : tensors) {
        bytes += tensor.byteSize();
    }
    return bytes;
}

} // namespace

PreviewMeter::PreviewMeter(std::shared_ptr<const SourceModel> sourceModel, Plan plan,
                           Samples evaluation)
    : m_sourceModel(std::move(sourceModel)), m_plan(std::move(plan)),
      m_evaluation(std::move(evaluation)), m_firstRoundSeconds(firstRoundSeconds)
{
}

void PreviewMeter::shortenFirstRound(double seconds)
{
    m_firstRoundSeconds = std::min(m_firstRoundSeconds, seconds);
}

PreviewMeter::ReferenceBatch PreviewMeter::nextReference(Runner& reference, const Job& job)
{
    const int64_t batchSize = m_evaluation.batchSizeFor(m_plan.recipe.batchSize);
    const Batch batch = m_evaluation.slice(m_samplesUsed, batchSize).batch(job);
    ReferenceBatch next{batch, batch.answerOf(reference, job)};
    m_samplesUsed += batch.size();
    return next;
}

std::vector<PreviewMeter::ReferenceBatch>
PreviewMeter::runReference(Runner& reference, double seconds, int64_t samples, const Job& job)
{
    const auto deadline = std::chrono::steady_clock::now() + Seconds(seconds);
    const int64_t end = std::min(m_evaluation.size(), samples);
    std::vector<ReferenceBatch> batches;
    int64_t bytes = 0;
    do {
        batches.push_back(nextReference(reference, job));
        bytes += bytesOf(batches.back().batch.inputs) + bytesOf(batches.back().outputs);
    } while (m_samplesUsed < end && bytes < mostBytesInRound &&
             std::chrono::steady_clock::now() < deadline);
    return batches;
}

void PreviewMeter::measure(Point& point, Runner& simulation,
                           const std::vector<ReferenceBatch>& batches, const Job& job) const
{
    for (const auto& [batch, outputs] : batches) {
        point.meter.add(outputs, batch.answerOf(simulation, job), batch.groundTruth);
    }
    point.meter.settle(m_samplesUsed == m_evaluation.size(), job);
}

void PreviewMeter::addPoint(std::shared_ptr<const Statistics> statistics, const Job& job,
                            Refinement refinement)
{
    if (m_samplesUsed == 0) {
        m_firstBatches = runReference(*m_sourceModel->reference(), m_firstRoundSeconds,
                                      mostSamplesInFirstRound, job);
    }
    const Prepared prepared = prepare(m_sourceModel->normalized, m_plan, *statistics, job);
    Interpreter simulation(convert(prepared, m_plan, refinement, job), Kernels::Fastest);
    Point point{std::move(statistics), std::move(refinement),
                LossMeter(m_evaluation.inputSpec().task)};
    measure(point, simulation, m_firstBatches, job);
    std::erase_if(m_points, [&](const Point& other) {
        return other.statistics->samples == point.statistics->samples;
    });
    const auto next = std::ranges::find_if(m_points, [&](const Point& other) {
        return other.statistics->samples > point.statistics->samples;
    });
    if (next == m_points.end()) {
        m_layerErrors = measureLayerErrors(prepared, simulation, m_plan, m_evaluation, job);
        m_balancedValues = prepared.balancedValues;
        m_drift = rangeDrift(*point.statistics, m_plan);
    }
    m_points.insert(next, std::move(point));
}

void PreviewMeter::measureRemainingSamples(const Job& job, const std::function<void()>& onRound)
{
    Stage stage(job, msg("Sharpening the plot"), m_evaluation.size(), m_samplesUsed);
    Point& last = m_points.back();
    const std::unique_ptr<Runner> reference = m_sourceModel->reference();
    const auto simulationOf = [&](const Point& point) {
        return Interpreter(
            convert(prepare(m_sourceModel->normalized, m_plan, *point.statistics, job), m_plan,
                    point.refinement, job),
            Kernels::Fastest);
    };
    Interpreter simulation = simulationOf(last);
    const std::span earlier = std::span(m_points).first(m_points.size() - 1);
    const auto each =
        static_cast<int64_t>(shareOfEarlierPoints * static_cast<double>(m_evaluation.size())) /
        std::max<int64_t>(std::ssize(earlier), 1);
    if (const int64_t before = m_samplesUsed; !earlier.empty() && each > 2 * before) {
        const auto batches = runReference(*reference, longestSharedRoundSeconds, each, job);
        measure(last, simulation, batches, job);
        for (Point& point : earlier) {
            Interpreter own = simulationOf(point);
            measure(point, own, batches, job);
        }
        onRound();
        stage.advance(m_samplesUsed - before);
    }
    // No other point needs these batches, so each is measured at once and none is held.
    for (double seconds = 2 * firstRoundSeconds; m_samplesUsed < m_evaluation.size();) {
        seconds = std::min(seconds * 2, longestRoundSeconds);
        const int64_t before = m_samplesUsed;
        const int64_t end =
            std::min(m_evaluation.size(), std::max(mostSamplesInFirstRound, before * 4));
        const auto deadline = std::chrono::steady_clock::now() + Seconds(seconds);
        do {
            const auto [batch, outputs] = nextReference(*reference, job);
            last.meter.add(outputs, batch.answerOf(simulation, job), batch.groundTruth);
        } while (m_samplesUsed < end && std::chrono::steady_clock::now() < deadline);
        last.meter.settle(m_samplesUsed == m_evaluation.size(), job);
        onRound();
        stage.advance(m_samplesUsed - before);
    }
}

Preview PreviewMeter::preview() const
{
    Preview preview{
        .layerErrors = m_layerErrors, .balancedValues = m_balancedValues, .drift = m_drift};
    for (const Point& point : m_points) {
        preview.points.push_back(
            {point.statistics->samples, point.meter.quality(), point.meter.losses()});
        preview.layerErrorSamples = samplesForLayerErrors(m_evaluation, m_plan).size();
        preview.lacksSlowRepairs = m_plan.learns() ||
                                   (m_plan.needsRefinement() && point.refinement.empty()) ||
                                   (m_plan.needsOutputRanges() && !point.statistics->outputRanges);
    }
    return preview;
}

} // namespace bitpress
