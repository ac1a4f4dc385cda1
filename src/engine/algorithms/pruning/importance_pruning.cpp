#include "engine/algorithms/pruning/importance_pruning.h"

#include "engine/algorithms/distillation/distillation.h"
#include "engine/algorithms/pruning/channel_choice.h"
#include "engine/algorithms/pruning/refit.h"
#include "engine/core/text.h"
#include "engine/learning/quantized_student.h"
#include "engine/learning/training.h"
#include "engine/passes/channel_chain.h"
#include "engine/runtime/compute.h"

namespace bitpress {
namespace {

/// The shares of the time budget for the choice and for the refit, and what each sample costs them,
/// in passes forwards.
constexpr double shareOfChoice = 0.1;
constexpr double shareOfRefit = 0.1;
constexpr double passesOfChoice = 8;
constexpr double passesOfRefit = 6;
/// Neither can do with fewer samples, however short the budget.
constexpr double leastSecondsToPrune = 20;
constexpr int64_t fewestSamplesToPrune = 64;
constexpr int64_t mostPassesToPrune = 16;
constexpr int64_t rowsForEachRefittedColumn = 16;
/// Adam keeps four floats for each. A larger model distils only its norms and biases.
constexpr int64_t mostLearnedWeights = 80'000'000;

double multiplicationsIn(const Model& model, const Plan& plan)
{
    double sum = 0;
    for (const PlannedLayer& planned : plan.layers) {
        sum += planned.quantizable ? multiplicationsOf(planned.layer, model.graph) : 0;
    }
    return sum;
}

void tellWhatIsLeft(const Model& whole, const Model& pruned, const Plan& plan, const Job& job)
{
    std::vector<std::string> layers;
    std::set<std::string> seen; // a layer may be called several times
    for (const PlannedLayer& planned : plan.layers) {
        const auto rowsIn = [&](const Model& model) {
            return model.findWeight(planned.layer.weight)->tensor.shape()[0];
        };
        if (planned.pruning.byImportance && rowsIn(pruned) < rowsIn(whole) &&
            seen.insert(planned.name).second) {
            layers.push_back(std::format("{} {}/{}", planned.name, rowsIn(pruned), rowsIn(whole)));
        }
    }
    const double share = multiplicationsIn(pruned, plan) / multiplicationsIn(whole, plan);
    job.note(msg("Pruning removed %1% of the multiplications. The channels that are left: %2.")
                 .with(formatFixed(100 - (100 * share), 1), join(layers)));
}

Student::Learnables learnablesOf(const Model& model, const Plan& plan)
{
    Student::Learnables learnables;
    const auto isInPrunedTarget = [&](const Node& node) {
        const Target* target = findTarget(plan.recipe.targets, node.modulePath());
        return target != nullptr && importanceStepOf(target->pruning) != nullptr;
    };
    for (const std::string& value : learnableVectors(model, isInPrunedTarget)) {
        learnables[value] =
            Learnable::ofFloats(Learnable::Kind::Vector, model.findWeight(value)->tensor);
    }
    Student::Learnables matrices;
    int64_t weights = 0;
    for (const PlannedLayer& planned : plan.layers) {
        if (planned.pruning.byImportance) {
            const Tensor& weight = model.findWeight(planned.layer.weight)->tensor;
            matrices[planned.layer.weight] = Learnable::ofFloats(Learnable::Kind::Matrix, weight);
            weights += weight.count();
        }
    }
    if (weights <= mostLearnedWeights) {
        learnables.merge(matrices);
    }
    return learnables;
}

double secondsOfSample(const Model& model, const Samples& samples, const Job& job)
{
    const Student plain(model, {}, false);
    const Batch batch = samples.slice(0, samples.batchSizeFor(4)).batch(job);
    double seconds = 0;
    for (const Workload& block :
         workloadsOf(plain, firstFrame(plain.model(), batch.inputs), batch.paddedSize, job)) {
        seconds += block.forwards(batch.paddedSize) / static_cast<double>(batch.paddedSize);
    }
    return seconds;
}

} // namespace

Model prunedByImportance(const Model& original, const Plan& plan, const Samples& calibration,
                         const std::string& fingerprint, const Job& job)
{
    if (const Message obstacle = obstacleToLearning(original, calibration); !obstacle.empty()) {
        throw inputError(
            msg("The channels' importance cannot be measured, because %1.").with(obstacle),
            msg("Prune by the method \"structured\", or give more samples%s.")
                .pointingTo("calibration"));
    }
    const Recipe& recipe = plan.recipe;
    const Model whole = pruned(original, plan, job);
    const double seconds = plan.secondsToLearnPruning();
    const TrainingSamples samples =
        TrainingSamples::from(calibration, whole, recipe.seed, seconds, job);
    const double perSample = secondsOfSample(whole, samples.training, job);
    const auto affordable = [&](double share, double passes) {
        const int64_t most = samples.originals * (samples.varies ? mostPassesToPrune : 1);
        const int64_t count =
            std::llround(std::max(seconds * share, leastSecondsToPrune) / (passes * perSample));
        return samples.training.slice(0, std::min(std::max(count, fewestSamplesToPrune), most));
    };
    const ChannelGroups found = removableChannels(whole, plan);
    const std::vector<int64_t> copies =
        chooseChannels(whole, plan, found, affordable(shareOfChoice, passesOfChoice), job);
    releaseFreedMemory();
    Model model =
        withChannelsRefitted(whole, found, copies, affordable(shareOfRefit, passesOfRefit),
                             {recipe.batchSize, samples.originals, rowsForEachRefittedColumn}, job);
    tellWhatIsLeft(whole, model, plan, job);
    releaseFreedMemory();
    if (seconds == 0) {
        return model;
    }
    Student student(model, learnablesOf(model, plan), hasFastBfloat16());
    Training training(student, original, samples, recipe, fingerprint, job);
    training.run({distillation()},
                 (seconds * (1 - shareOfChoice - shareOfRefit)) - samples.seconds);
    for (const auto& [value, learnable] : student.learnables()) {
        replaceWeight(model, value, fromAten(learnable.values.cpu().contiguous()));
    }
    return model;
}

} // namespace bitpress
