#include "engine/pipeline/calibrate.h"

#include "engine/core/digest.h"
#include "engine/core/error.h"

#include <nlohmann/json.hpp>

namespace bitpress {

std::string calibrationFingerprint(const Subject& subject, const Plan& plan, const Samples& samples)
{
    const Checkpoint& checkpoint = subject.checkpoint;
    const Recipe& recipe = plan.recipe;
    return sha256(checkpoint.graphFile.string() + "\n" +
                  std::to_string(checkpoint.stamp.modified.time_since_epoch().count()) + "\n" +
                  prettyJson(checkpoint.card.toJson()) + prettyJson(recipe.data.toJson()) +
                  plan.preparationKey() + std::to_string(recipe.batchSize) + "\n" +
                  samples.fingerprint());
}

std::shared_ptr<const Calibration> calibrate(const Subject& subject, const Plan& plan,
                                             const Samples& samples, const Job& job,
                                             const std::function<void(const Statistics&)>& onBatch)
{
    if (samples.empty()) {
        throw inputError(
            msg("Static int8 needs real samples to calibrate on."),
            msg("Give some that are typical of what the model will see (--calibration)."));
    }
    auto calibration = std::make_shared<Calibration>();
    calibration->fingerprint = calibrationFingerprint(subject, plan, samples);
    calibration->statistics = observe(subject.normalized, plan, samples, job, onBatch);
    return calibration;
}

} // namespace bitpress
