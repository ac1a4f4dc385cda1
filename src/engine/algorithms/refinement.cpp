#include "engine/algorithms/refinement.h"

#include "engine/algorithms/layer_rounding.h"
#include "engine/learning/quantized_student.h"
#include "engine/learning/training.h"
#include "engine/runtime/compute.h"

namespace bitpress {
namespace {

/// With a time budget, Hessians come from more rows, and from variants of the samples.
constexpr int64_t rowsForEachColumnWhenLearning = 24;
constexpr int64_t variantsForHessians = 8;

Refinement learn(const Model& original, const Prepared& prepared, const Plan& plan,
                 const Samples& calibration, const std::string& fingerprint, const Job& job)
{
    const Recipe& recipe = plan.recipe;
    const double seconds = plan.secondsToLearnQuantization();
    const TrainingSamples samples =
        TrainingSamples::from(calibration, prepared.model, recipe.seed, seconds, job);
    const int64_t variants = samples.varies ? variantsForHessians : 1;
    Refinement start{
        roundLayers(prepared, plan, samples.training.slice(0, samples.originals * variants),
                    {recipe.batchSize, samples.originals, rowsForEachColumnWhenLearning}, job, {})};
    releaseFreedMemory();
    try {
        QuantizedStudent quantized(prepared, plan, start, job);
        Training training(quantized.student(), original, samples, recipe, fingerprint, job);
        return training.run(recipe.repairs, seconds - samples.seconds) ? quantized.refinement()
                                                                       : start;
    } catch (const Error& error) {
        if (error.kind() != Error::Kind::WorkFailed) {
            throw;
        }
        job.warn(msg("Nothing is learned. %1").with(error.cause()));
        return start;
    }
}

} // namespace

Refinement refine(const Model& original, const Prepared& prepared, const Plan& plan,
                  const Samples& samples, const std::string& fingerprint, const Job& job,
                  RefinedLayers known)
{
    if (plan.learns()) {
        const Message obstacle = obstacleToLearning(prepared.model, samples);
        if (obstacle.empty()) {
            return learn(original, prepared, plan, samples, fingerprint, job);
        }
        job.warn(msg("Nothing is learned, because %1.").with(obstacle));
    }
    return {roundLayers(prepared, plan, samples, {plan.recipe.batchSize}, job, std::move(known))};
}

} // namespace bitpress
