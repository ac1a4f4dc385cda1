#include "engine/export/size_trials.h"

#include "engine/core/text.h"
#include "engine/runtime/decoder.h"

#include <algorithm>
#include <cmath>

namespace bitpress {
namespace {

/// Some faults appear only at lengths beyond a kernel's block size or an attention window.
constexpr int64_t largeLength = 131;
constexpr int64_t mostSteps = 256;
constexpr int64_t mostSamplesInTrial = 128;
constexpr int64_t samplesInTrialOfSteps = 2;

struct Trial {
    std::vector<Shape> shapes;
    int64_t batchSize = 1;

    bool operator==(const Trial&) const = default;

    std::string text(const Signature& signature) const
    {
        std::vector<std::string> parts;
        for (Shape shape : shapes) {
            const InputPort& port = signature.inputs[parts.size()];
            if (port.batched) {
                shape[0] = batchSize;
            }
            parts.push_back(port.name + " " + formatShape(shape));
        }
        return join(parts);
    }
};

class SizeChooser {
public:
    SizeChooser(const Signature& signature, const Signature& ofFile, std::vector<Shape> usual)
        : m_signature(signature), m_ofFile(ofFile), m_usual(std::move(usual))
    {
        std::map<std::string, int64_t> roots;
        forEachFreeAxis([&](const Axis& axis, size_t input, size_t i) {
            roots[axis.root] = (m_usual[input][i] - axis.offset) / axis.factor;
        });
        for (const int64_t least : {1, 3}) {
            if (least <= ofFile.batch.max) {
                add(m_usual, least);
            }
        }
        for (const auto& [root, length] : roots) {
            addNearest(root, 1, 1);
            addNearest(root, length + 1, 2);
            addNearest(root, length + 2, 2);
            addNearest(root, std::max((3 * length / 2) + 1, roots.size() == 1 ? largeLength : 0),
                       -1);
        }
    }

    std::vector<Trial> trials;
    /// Shapes within the axes' ranges that violate a guard, and that guard's text.
    std::optional<std::pair<Trial, std::string>> refused;

private:
    void forEachFreeAxis(const std::function<void(const Axis&, size_t, size_t)>& visit) const
    {
        for (size_t input = 0; input < m_usual.size(); ++input) {
            const InputPort& port = m_signature.inputs[input];
            for (size_t i = port.batched ? 1 : 0; i < port.axes.size(); ++i) {
                if (!port.axes[i].isFixed()) {
                    visit(port.axes[i], input, i);
                }
            }
        }
    }

    bool add(const std::vector<Shape>& shapes, int64_t leastBatch)
    {
        const int64_t least = std::max(leastBatch, m_signature.batch.min);
        const std::optional<int64_t> batchSize = m_signature.batchSizeFrom(least, shapes);
        if (batchSize && std::ranges::count(trials, Trial{shapes, *batchSize}) == 0) {
            trials.push_back({shapes, *batchSize});
        }
        return batchSize.has_value();
    }

    /// Adds a trial at the first length that the model accepts, going from `start` by `step`.
    void addNearest(const std::string& root, int64_t start, int64_t step)
    {
        forEachFreeAxis([&](const Axis& axis, size_t input, size_t i) {
            const int64_t most = std::min(axis.max, m_ofFile.inputs.at(input).axes.at(i).max);
            if (axis.root == root && step < 0 && axis.lengthFor(start) > most) {
                start = (most - axis.offset) / axis.factor;
            } else if (axis.root == root && step == 1) {
                start = std::max(start, (axis.min - axis.offset) / axis.factor);
            }
        });
        for (int64_t length = start; std::abs(length - start) < mostSteps; length += step) {
            std::vector<Shape> shapes = m_usual;
            bool isInRange = true;
            forEachFreeAxis([&](const Axis& axis, size_t input, size_t i) {
                int64_t& size = shapes[input][i];
                size = axis.root == root ? axis.lengthFor(length) : size;
                isInRange = isInRange && size >= axis.min &&
                            size <= std::min(axis.max, m_ofFile.inputs[input].axes[i].max);
            });
            if (isInRange && add(shapes, 1)) {
                return;
            }
            if (isInRange) {
                const int64_t batchSize = m_signature.batch.min;
                refused = {Trial{shapes, batchSize}, *m_signature.brokenGuard(shapes, batchSize)};
            }
        }
    }

    const Signature& m_signature;
    const Signature& m_ofFile;
    std::vector<Shape> m_usual;
};

/// Nothing if the runner refuses the inputs.
std::optional<std::vector<Tensor>> outputsOf(Runner& runner, const Batch& batch, const Job& job)
{
    try {
        return runner.run(batch.inputs, job);
    } catch (const Error&) {
        job.checkStop();
        return std::nullopt;
    }
}

bool hasNan(const Tensor& output)
{
    const Tensor floats = output.as(DType::Float32);
    return std::ranges::any_of(floats.values<float>(),
                               [](float value) { return std::isnan(value); });
}

/// False if the float model itself fails at these shapes. Adds samples while a mismatch persists.
bool carryOut(const Trial& trial, const VerificationRunners& runners, const SampleMaker& maker,
              const Job& job)
{
    const Samples samples = maker.make(mostSamplesInTrial, trial.shapes);
    MatchMeter meter(samples.inputSpec().task.outputs, runners.file.choosesPrecision());
    std::vector<OutputMatch> matches;
    for (int64_t first = 0; first < samples.size(); first += trial.batchSize) {
        const Batch batch = samples.slice(first, trial.batchSize).batch(job);
        const auto expected = outputsOf(runners.reference, batch, job);
        if (!expected || std::ranges::any_of(*expected, hasNan)) {
            return false;
        }
        const std::vector<Tensor> simulated = runners.simulation.run(batch.inputs, job);
        runners.simulation.parkThreads(job);
        meter.add(*expected, simulated, runners.file.run(batch.inputs, job), batch.groundTruth);
        matches = meter.result();
        if (std::ranges::none_of(matches, &OutputMatch::isFarWorse)) {
            return true;
        }
    }
    throw workError(std::ranges::find_if(matches, &OutputMatch::isFarWorse)->summary(), {});
}

} // namespace

int64_t verifyCachedSteps(const VerificationRunners& runners, const SampleMaker& maker,
                          const Job& job)
{
    if (runners.file.decoder() == nullptr) {
        return 0;
    }
    job.begin(msg("Verifying the steps with the cache"));
    Stepwise stepwise(runners.file);
    try {
        const bool wasTried =
            carryOut({maker.shapes(), samplesInTrialOfSteps},
                     {runners.reference, runners.simulation, stepwise}, maker, job);
        return wasTried ? Stepwise::cachedSteps : 0;
    } catch (const Error& error) {
        job.checkStop();
        throw workError(msg("With its cache, the file does not behave as its simulation: %1")
                            .with(error.cause()),
                        msg("Try the other format or more samples, and please report this."),
                        error.detail());
    }
}

std::vector<std::string> verifyOtherSizes(const VerificationRunners& runners,
                                          const Signature& ofFile, bool fileHasChecks,
                                          const SampleMaker& maker, const Job& job)
{
    job.begin(msg("Verifying the written file at other sizes"));
    const Signature& signature = maker.inputSpec().signature;
    const SizeChooser chosen(signature, ofFile, maker.shapes());
    const Message remedy = msg("Export the model with that axis fixed, or in another format, and "
                               "please report this.");
    std::vector<std::string> tried;
    for (const Trial& trial : chosen.trials) {
        try {
            if (carryOut(trial, runners, maker, job)) {
                tried.push_back(trial.text(signature));
            }
        } catch (const Error& error) {
            job.checkStop();
            throw workError(msg("The file does not behave as its simulation on %1: %2")
                                .with(trial.text(signature), error.cause()),
                            remedy, error.detail());
        }
    }
    if (!chosen.refused) {
        return tried;
    }
    const auto& [trial, guard] = *chosen.refused;
    if (!fileHasChecks) {
        job.warn(
            msg("The model needs %1, which this format cannot check. Check it before each call.")
                .with(guard));
        return tried;
    }
    InputSpec unguarded = maker.inputSpec();
    unguarded.signature.guards.clear();
    const Batch batch = SampleMaker(unguarded).make(trial.batchSize, trial.shapes).batch(job);
    if (outputsOf(runners.file, batch, job)) {
        throw workError(msg("The file takes %1, although the model needs %2.")
                            .with(trial.text(signature), guard),
                        remedy);
    }
    return tried;
}

} // namespace bitpress
