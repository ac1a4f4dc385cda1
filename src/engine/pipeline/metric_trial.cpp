#include "engine/pipeline/metric_trial.h"

#include "engine/metrics/user_metric.h"

namespace bitpress {

void tryUserMetric(const SourceModel& sourceModel, const Samples& samples, int64_t batchSize,
                   const Job& job)
{
    constexpr int64_t mostSamples = 256;
    const TaskSpec& task = samples.inputSpec().task;
    if (!task.userMetric || samples.empty()) {
        return;
    }
    const Samples some = samples.evaluationSubset(mostSamples);
    Stage stage(job, msg("Trying your metric"), some.size());
    task.userMetric->load(job);
    const std::unique_ptr<Runner> reference = sourceModel.reference();
    const std::unique_ptr<ScoreMeter> meter = task.newMeter();
    some.forEachBatch(batchSize, job, [&](const Batch& batch) {
        meter->add(batch.answerOf(*reference, job), batch.groundTruth);
        stage.advance(batch.size());
    });
    meter->settle(true, job);
}

Error needsMetricForSignal()
{
    return inputError(msg("Only a metric of your own can judge a signal of varying length."),
                      msg("Give one%s, or choose the preset \"weights\".").pointingTo("metric"));
}

} // namespace bitpress
