#include "engine/conversion/prepared.h"

#include "engine/conversion/faint_columns.h"
#include "engine/core/text.h"

namespace bitpress {

ActivationScale Prepared::scaleFor(Range range) const
{
    return isSymmetric ? ActivationScale::centred(range) : ActivationScale::covering(range);
}

ActivationScale Prepared::scaleOf(const std::string& value) const
{
    return scaleFor(ranges.at(placement.rangeSource(value)));
}

Prepared prepare(const Model& model, const Plan& plan, const Statistics& statistics, const Job& job)
{
    Prepared prepared{.model = withFolds(statistics.pruned(model, plan, job), plan.folds, job),
                      .placement = plan.placement,
                      .isSymmetric = plan.capabilities().symmetricActivations};
    if (plan.needsInputScales() && statistics.inputScales.contains(plan.int4Form())) {
        prepared.inputScales = statistics.inputScales.at(plan.int4Form());
    }
    for (const Algorithm* algorithm : plan.recipe.repairs) {
        algorithm->rewriteFromWeights(prepared, plan);
    }
    prepared.model = withFaintColumnsLifted(std::move(prepared.model), plan);
    if (plan.needsCalibration()) {
        prepared.channels = statistics.channels;
        prepared.hasTwoBatches = statistics.earlierSamples != statistics.samples;
        for (const std::string& value : plan.placement.rangeSources()) {
            prepared.ranges[value] = statistics.rangeOf(value, plan.recipe.observer);
        }
        for (const Algorithm* algorithm : plan.recipe.repairs) {
            algorithm->rewriteFromStatistics(prepared, plan, job);
        }
    }
    return prepared;
}

std::vector<Notice> noticesOf(const Prepared& prepared, const Plan& plan)
{
    std::map<const Algorithm*, std::vector<std::string>, InTableOrder> paths;
    for (const PlannedLayer& planned : plan.layers) {
        const auto repair = prepared.balancedInputs.find(planned.layer.node);
        if (repair != prepared.balancedInputs.end()) {
            paths[repair->second].push_back(displayPath(planned.layer.modulePath));
        }
    }
    std::vector<Notice> notices;
    notices.reserve(paths.size() + 1);
    if (prepared.lackedSamplesToBalance) {
        notices.push_back(
            {Notice::Level::Note,
             msg("Equalization and SmoothQuant are left out: they need two batches of samples.")});
    }
    for (const auto& [repair, layers] : paths) {
        notices.push_back({Notice::Level::Note, msg("%1 evened out the input channels of %2.")
                                                    .with(repair->info().title, joinSome(layers))});
    }
    return notices;
}

} // namespace bitpress
