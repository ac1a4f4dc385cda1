#include "engine/export/probe.h"

#include "engine/core/error.h"
#include "engine/formats/numpy.h"
#include "engine/metrics/quality.h"
#include "engine/runtime/decoder.h"

#include <algorithm>

namespace bitpress {
namespace {

constexpr const char* samplesArray = "samples";
constexpr const char* madeUpArray = "made_up";

/// The arrays are called "input_0", "float_0" and so on.
const std::map<std::string, std::vector<Tensor> Probe::*> arrayGroups{
    {"input_", &Probe::inputs},
    {"float_", &Probe::floatOutputs},
    {"simulated_", &Probe::simulatedOutputs},
    {"file_", &Probe::fileOutputs},
};

} // namespace

Probe Probe::record(const Batch& batch, const VerificationRunners& runners, const Job& job)
{
    return {batch.paddedSize, batch.inputs, runners.reference.run(batch.inputs, job),
            runners.simulation.run(batch.inputs, job),
            Stepwise(runners.file).run(batch.inputs, job)};
}

Probe Probe::load(const fs::path& file)
{
    const NpzFile arrays(file);
    Probe probe;
    const Tensor samples = arrays.read(samplesArray).clone().as(DType::Int64);
    probe.samples = samples.count() == 1 ? samples.values<int64_t>()[0] : 0;
    probe.isMadeUp = std::ranges::count(arrays.names(), madeUpArray) > 0;
    for (const auto& [prefix, member] : arrayGroups) {
        std::vector<Tensor>& group = probe.*member;
        while (std::ranges::count(arrays.names(), prefix + std::to_string(group.size())) > 0) {
            group.push_back(arrays.read(prefix + std::to_string(group.size())).clone());
        }
    }
    if (probe.samples < 1 || probe.floatOutputs.empty()) {
        throw inputError(msg("%1 holds no expected outputs.").with(file),
                         msg("Export the bundle again."));
    }
    return probe;
}

void Probe::save(const fs::path& file) const
{
    std::map<std::string, Tensor> arrays{{samplesArray, Tensor::of<int64_t>({samples}, {})}};
    for (const auto& [prefix, member] : arrayGroups) {
        for (size_t i = 0; i < (this->*member).size(); ++i) {
            arrays[prefix + std::to_string(i)] = (this->*member)[i];
        }
    }
    if (isMadeUp) {
        arrays[madeUpArray] = Tensor::of<int64_t>({1}, {});
    }
    writeNpz(file, arrays);
}

Verification Probe::check(Runner& file, const Signature& signature, bool reduceRange,
                          const Job& job) const
{
    const TaskSpec task{.outputs = TaskSpec::of(signature, {}).outputs};
    const auto sqnrOf = [&](const std::vector<Tensor>& outputs) {
        QualityMeter meter(task);
        meter.add(floatOutputs, outputs, {samples});
        return meter.result().sqnr.value;
    };
    const std::vector<Tensor> given = Stepwise(file).run(inputs, job);
    const auto against = [&](const std::vector<Tensor>& witness) {
        MatchMeter meter(task.outputs, file.choosesPrecision());
        meter.add(floatOutputs, witness, given, {samples});
        return Verification{samples, sqnrOf(witness), sqnrOf(given), file.runtimeName(),
                            meter.result()};
    };
    Verification verification = against(simulatedOutputs);
    // On so few samples, rounding alone can put a correct file 1 dB from its simulation. Fall back
    // to the file's outputs at export, unless full-range weights may have saturated them.
    if (!verification.holds() && reduceRange) {
        verification = against(fileOutputs);
    }
    return verification;
}

} // namespace bitpress
