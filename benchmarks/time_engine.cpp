// Times steps that have no command of their own, and prints the seconds of each round as JSON.
//
// time_engine calibration MODEL SAMPLES THREADS ROUNDS
// time_engine changes MODEL SAMPLES THREADS ROUNDS

#include "engine/backends/onnx/onnx_backend.h"
#include "engine/backends/pytorch/pytorch_backend.h"
#include "engine/core/scratch_folder.h"
#include "engine/pipeline/compress.h"
#include "engine/recipe/presets.h"
#include "engine/runtime/compute.h"
#include "engine/runtime/interpreter.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <iostream>

namespace {

using namespace bitpress;
using Clock = std::chrono::steady_clock;

double secondsSince(Clock::time_point start)
{
    return std::chrono::duration<double>(Clock::now() - start).count();
}

/// A bare pass, and a calibration that ends with its ranges chosen, for each observer. The passes
/// take turns batch by batch, since a machine's speed drifts by more than they differ.
void timeCalibration(const SourceModel& sourceModel, const SampleChoice& choice, Json& result)
{
    const Plan plan = sourceModel.plan({}, onnxBackend());
    const Samples samples = openSamples(sourceModel, choice, plan.recipe).calibration;

    const Clock::time_point start = Clock::now();
    Interpreter bare(withFolds(sourceModel.normalized, plan.foldable), Kernels::Fastest);
    double bareSeconds = secondsSince(start);
    int64_t done = 0;
    const auto runBare = [&](const Statistics& soFar) {
        const Clock::time_point turn = Clock::now();
        bare.run(samples.slice(done, soFar.samples - done).batch({}).inputs, {});
        done = soFar.samples;
        bareSeconds += secondsSince(turn);
    };
    const Statistics statistics = observe(sourceModel.normalized, plan, samples, {}, runBare);
    const double observedSeconds = secondsSince(start) - bareSeconds;

    for (const auto& [name, method] : observerMethods()) {
        if (name != choiceName(observerMethods(), method)) {
            continue; // another spelling
        }
        const Clock::time_point choosing = Clock::now();
        for (const std::string& value : plan.placement.rangeSources()) {
            chooseRange(statistics.values.at(value), {.method = method});
        }
        result[name]["observed"].push_back(observedSeconds + secondsSince(choosing));
        result[name]["bare"].push_back(bareSeconds);
    }
}

/// From a change of the settings to the new file on the disk, after one default calibration.
void timeChanges(const SourceModel& sourceModel, const SampleChoice& choice, Json& result)
{
    const Plan first = sourceModel.plan({}, onnxBackend());
    SampleSets samples = openSamples(sourceModel, choice, first.recipe);
    keepApartForVerdict(samples, first.recipe, {});
    const auto calibration = calibrate(sourceModel, first, samples.calibration, {});
    const Recipe withoutFirstLayer{.targets = {{.exclude = {first.layers.at(0).layer.modulePath}}}};
    for (const auto& [name, recipe, format] :
         {std::tuple("target", withoutFirstLayer, onnxBackend()),
          std::tuple("scheme", presetNamed("weights").recipe, onnxBackend()),
          std::tuple("format", Recipe(), pytorchBackend())}) {
        const Clock::time_point start = Clock::now();
        std::map<std::string, double> stages;
        const Job job{.onProgress = [&](const Progress& progress) {
            stages.try_emplace(progress.stage.text(), secondsSince(start));
        }};
        const ScratchFolder scratch;
        compress(sourceModel, sourceModel.plan(recipe, format), choice,
                 {.destination = {scratch.path() / "bundle"}}, job, calibration);
        result[name].push_back(stages);
    }
}

} // namespace

int main(int argc, char** argv)
{
    try {
        const std::vector<std::string> arguments(argv + 1, argv + argc);
        const std::map<std::string, decltype(&timeChanges)> scenarios{
            {"calibration", timeCalibration}, {"changes", timeChanges}};
        configureCompute(std::stoi(arguments.at(3)));
        const auto sourceModel = openSourceModel(arguments.at(1), {});
        Json result;
        for (int round = 0; round < std::stoi(arguments.at(4)); ++round) {
            scenarios.at(arguments.at(0))(*sourceModel, {arguments.at(2)}, result);
        }
        std::cout << result.dump() << '\n';
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
