#include "engine/compress/prepared.h"

#include "engine/compress/equalization.h"
#include "engine/compress/faint_columns.h"
#include "engine/compress/gates.h"
#include "engine/compress/norm_smoothing.h"
#include "engine/compress/pruning.h"
#include "engine/core/text.h"

namespace bitpress {

ActivationScale Prepared::scaleOf(const std::string& value) const
{
    return ActivationScale::covering(ranges.at(placement.rangeSource(value)));
}

Prepared prepare(const Model& model, const Plan& plan, const Statistics& statistics, const Job& job)
{
    Prepared prepared{
        .model = withFaintColumnsLifted(
            withNormsSmoothed(withFolds(pruned(model, plan, job), plan.folds, job), plan), plan),
        .placement = plan.placement};
    if (plan.needsCalibration()) {
        prepared.channels = statistics.channels;
        for (const std::string& value : plan.placement.rangeSources()) {
            prepared.ranges[value] = statistics.rangeOf(value, plan.recipe.observer);
        }
        const Repairs& repairs = plan.recipe.repairs;
        if (statistics.earlierSamples == statistics.samples) {
            prepared.lackedSamplesToBalance =
                repairs.contains(Repair::Equalization) || repairs.contains(Repair::SmoothQuant);
        } else {
            balanceChannels(prepared, plan, job);
        }
        if (repairs.contains(Repair::GateScales)) {
            rewriteGates(prepared, plan);
        }
    }
    return prepared;
}

std::vector<Notice> noticesOf(const Prepared& prepared, const Plan& plan)
{
    std::map<Repair, std::vector<std::string>> paths;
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
                                                    .with(describe(repair), joinSome(layers))});
    }
    return notices;
}

} // namespace bitpress
