#include "engine/pipeline/calibrate.h"

#include "engine/algorithms/output_ranges.h"
#include "engine/algorithms/pruning/importance_pruning.h"
#include "engine/algorithms/refinement.h"
#include "engine/algorithms/scale_search/scale_search.h"
#include "engine/core/digest.h"
#include "engine/core/error.h"
#include "engine/pipeline/kept_calibration.h"

#include <nlohmann/json.hpp>

#include <bit>

namespace bitpress {

std::string calibrationFingerprint(const SourceModel& sourceModel, const Plan& plan,
                                   const Samples& samples)
{
    const Checkpoint& checkpoint = sourceModel.checkpoint;
    const Recipe& recipe = plan.recipe;
    return sha256(checkpoint.graphFile.string() + "\n" +
                  std::to_string(checkpoint.stamp.modified.time_since_epoch().count()) + "\n" +
                  prettyJson(checkpoint.card.toJson()) +
                  prettyJson(recipe.data.withoutPaths().toJson()) + plan.preparationKey() +
                  std::to_string(recipe.batchSize) + "\n" + samples.fingerprint());
}

std::string refinementFingerprint(const SourceModel& sourceModel, const Plan& plan,
                                  const Samples& samples)
{
    Recipe recipe = plan.recipe; // minus the settings that affect no quantized weight
    recipe.tune = false;
    recipe.maxDrop.reset();
    return plan.needsRefinement() ? sha256(calibrationFingerprint(sourceModel, plan, samples) +
                                           prettyJson(recipe.toJson()) + plan.backend->info().name)
                                  : "";
}

std::shared_ptr<const Calibration>
calibrate(const SourceModel& sourceModel, const Plan& plan, const Samples& samples, const Job& job,
          const std::function<void(const Snapshots::value_type&)>& onSnapshot)
{
    if (samples.empty()) {
        throw inputError(plan.needsCalibration()
                             ? msg("Static int8 needs real samples to calibrate on.")
                             : msg("These settings need real samples."),
                         msg("Give some that are typical of what the model will see%s.")
                             .pointingTo("calibration"));
    }
    auto calibration = std::make_shared<Calibration>();
    calibration->fingerprint = calibrationFingerprint(sourceModel, plan, samples);
    const KeptCalibration kept(sourceModel, plan, samples, job);
    Snapshots snapshots = kept.read();
    if (!snapshots.empty()) {
        job.begin(msg("Taking an earlier calibration"));
        if (onSnapshot) {
            std::ranges::for_each(snapshots, onSnapshot);
        }
        calibration->statistics = *snapshots.back();
        return calibration;
    }
    uint64_t batches = 0;
    const auto onBatch = [&](const Statistics& statistics) {
        // Ranges change less as samples accumulate.
        if (onSnapshot &&
            (std::has_single_bit(++batches) || statistics.samples == samples.size())) {
            onSnapshot(snapshots.emplace_back(std::make_shared<const Statistics>(statistics)));
        }
    };
    std::shared_ptr<const Model> pruned;
    if (plan.prunesByImportance()) {
        pruned = std::make_shared<Model>(
            prunedByImportance(sourceModel.normalized, plan, samples, calibration->fingerprint,
                               job.recordingTo(calibration->statisticsNotices)));
    }
    calibration->statistics = observe(sourceModel.normalized, plan, samples, job, onBatch, pruned);
    kept.write(onSnapshot ? snapshots : Snapshots{{calibration, &calibration->statistics}},
               job.recordingTo(calibration->statisticsNotices));
    return calibration;
}

std::shared_ptr<const Calibration> completeStatistics(const SourceModel& sourceModel,
                                                      const Plan& plan, const Samples& samples,
                                                      const Job& job,
                                                      std::shared_ptr<const Calibration> earlier)
{
    if (!earlier) {
        earlier = std::make_shared<Calibration>();
    }
    if (!plan.needsStatistics() && !plan.needsInputScales()) {
        return earlier;
    }
    const std::string fingerprint = calibrationFingerprint(sourceModel, plan, samples);
    if (plan.needsStatistics() &&
        (earlier->fingerprint != fingerprint || earlier->statistics.samples == 0)) {
        earlier = calibrate(sourceModel, plan, samples, job);
    }
    if (plan.needsOutputRanges() && !earlier->statistics.outputRanges) {
        auto ranged = std::make_shared<Calibration>(*earlier);
        ranged->statistics.outputRanges =
            findOutputRanges(sourceModel.normalized, plan, earlier->statistics, samples, job);
        earlier = ranged;
    }
    if (plan.needsInputScales() && !samples.empty() &&
        (!earlier->statistics.inputScales.contains(plan.int4Form()) ||
         earlier->fingerprint != fingerprint)) {
        auto measured = earlier->fingerprint == fingerprint
                            ? std::make_shared<Calibration>(*earlier)
                            : std::make_shared<Calibration>(fingerprint);
        measured->statistics.inputScales[plan.int4Form()] = findInputScales(
            measured->statistics.pruned(sourceModel.normalized, plan, job), plan, samples, job);
        earlier = measured;
    }
    return earlier;
}

std::shared_ptr<const Calibration> completeCalibration(const SourceModel& sourceModel,
                                                       const Plan& plan, const Samples& samples,
                                                       const Job& job,
                                                       std::shared_ptr<const Calibration> earlier)
{
    earlier = completeStatistics(sourceModel, plan, samples, job, std::move(earlier));
    if (plan.needsRefinement() && samples.empty()) {
        throw inputError(
            msg("The slow repairs, such as GPTQ, need real samples."),
            msg("Give some that are typical of what the model will see%s, or remove those repairs.")
                .pointingTo("calibration"));
    }
    const std::string wanted = refinementFingerprint(sourceModel, plan, samples);
    if (earlier->refinedFor == wanted) {
        for (const Notice& notice : earlier->notices) {
            job.tell(notice);
        }
        return earlier;
    }
    auto complete = std::make_shared<Calibration>(earlier->fingerprint, earlier->statistics,
                                                  earlier->statisticsNotices, wanted);
    if (plan.needsRefinement()) {
        complete->refinement = refine(
            sourceModel.normalized, prepare(sourceModel.normalized, plan, earlier->statistics, job),
            plan, samples, wanted, job.recordingTo(complete->notices));
    }
    return complete;
}

} // namespace bitpress
