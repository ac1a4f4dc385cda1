#include "engine/pipeline/profile.h"

#include "engine/backends/onnx/onnx_backend.h"
#include "engine/formats/onnx_outline.h"
#include "engine/runtime/interpreter.h"
#include "engine/runtime/peak_memory.h"

namespace bitpress {
namespace {

void measureMemory(const fs::path& file, const std::vector<Tensor>& inputs, ComparedModel& result,
                   const Job& job)
{
    try {
        result.peakMemoryBytes = measurePeakMemory(file, inputs, job);
    } catch (const Error& error) {
        job.checkStop();
        result.whyNoMemory = error.cause();
        job.warn(msg("%1: %2").with(result.label, error.cause()));
    }
}

} // namespace

void profileModel(const DeployedModel& model, const std::vector<Tensor>& inputs,
                  ComparedModel& result, const Job& job)
{
    Runner* runner = model.deployment.runner.get();
    if (model.backend == onnxBackend()) {
        const OnnxOutline outline(model.file);
        result.sizeBreakdown = SizeBreakdown::of(model.file, outline, job);
        result.profile = profileOnnx(model.file, outline, inputs, job);
    } else if (const std::optional<Model> stored = model.backend->readGraph(model.file, job)) {
        result.sizeBreakdown = SizeBreakdown::of(*stored);
        if (auto* interpreter = dynamic_cast<Interpreter*>(runner);
            interpreter != nullptr && !interpreter->simulates()) {
            result.profile = profileGraph(*interpreter, *stored, inputs, job);
        }
    }
    if (model.bundle && model.bundle->report) {
        result.sizeBreakdown = result.sizeBreakdown.describedBy(*model.bundle->report);
        result.recipe = Recipe::load(model.bundle->folder / bundle::recipeFile);
    }
    if (result.profile) {
        measureMemory(model.file, inputs, result, job);
    } else if (runner->decoder() != nullptr && !runner->simulates()) {
        result.whyNoProfile = result.whyNoMemory = msg("the steps of a .pt2 are not profiled");
    } else {
        result.whyNoProfile = result.whyNoMemory =
            runner->simulates() ? msg("its int8 arithmetic is only simulated")
                                : msg("it runs inside Python, with %1").with(runner->runtimeName());
    }
}

} // namespace bitpress
