#include "engine/learning/training_samples.h"

#include "engine/data/augmentation.h"
#include "engine/data/own_samples.h"
#include "engine/runtime/memory_estimate.h"
#include "engine/runtime/state.h"

namespace bitpress {
namespace {

constexpr int64_t fewestSamplesToLearn = 8;
/// One sample in so many is held out, up to the next limit.
constexpr int64_t samplesForEachHeldOut = 8;
constexpr int64_t mostHeldOut = 128;
constexpr int64_t mostPlainPasses = 30;
constexpr int64_t mostAugmentedPasses = 400;
constexpr int64_t variantsOfHeldOut = 4;
constexpr int64_t mostTrainingSamples = 2'000'000;
/// The share of the time budget in which a language model writes, and what each token takes.
constexpr double shareOfWriting = 0.1;
constexpr double secondsPerTokenAndByte = 8e-12;
constexpr double leastSecondsPerToken = 1e-3;

} // namespace

Message obstacleToLearning(const Model& model, const Samples& calibration)
{
    if (!updatesOf(model).empty()) {
        return msg("the model changes its buffers or inputs");
    }
    return calibration.size() < fewestSamplesToLearn
               ? msg("there are fewer than %1 calibration samples").with(fewestSamplesToLearn)
               : Message();
}

TrainingSamples TrainingSamples::from(const Samples& calibration, const Model& model, uint64_t seed,
                                      double seconds, const Job& job)
{
    const InputSpec& inputSpec = calibration.inputSpec();
    const int64_t apart = std::min(calibration.size() / samplesForEachHeldOut, mostHeldOut);
    std::vector sources{calibration.slice(0, calibration.size() - apart)};
    TrainingSamples samples{.originals = sources[0].size()};
    if (canWriteOwnSamples(inputSpec) && !inputSpec.signature.isEncoderDecoder() && seconds > 0) {
        samples.seconds = seconds * shareOfWriting;
        const double perToken = std::max(static_cast<double>(MemoryEstimate(model).weightBytes()) *
                                             secondsPerTokenAndByte,
                                         leastSecondsPerToken);
        sources.push_back(
            writeMoreSamples(sources[0], std::llround(samples.seconds / perToken), seed, job));
        samples.originals += sources[1].size();
    }
    const bool varies = samples.varies = canAugment(inputSpec);
    const int64_t count = samples.originals * (varies ? mostAugmentedPasses : mostPlainPasses);
    samples.training = augmented(sources, std::min(count, mostTrainingSamples), seed);
    samples.heldOut = augmented({calibration.slice(sources[0].size())},
                                apart * (varies ? variantsOfHeldOut : 1), seed);
    return samples;
}

} // namespace bitpress
