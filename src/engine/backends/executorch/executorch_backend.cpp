#include "engine/backends/executorch/executorch_backend.h"

#include "engine/backends/executorch/pte.h"
#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/graph/noise.h"
#include "engine/plan/plan.h"
#include "engine/python/optional_runtimes.h"
#include "engine/runtime/deployment.h"
#include "engine/runtime/operators.h"
#include "engine/runtime/python_session.h"
#include "engine/runtime/state.h"
#include "engine/runtime/step_graphs.h"

namespace bitpress {
namespace {

class ExecutorchBackend : public Backend {
public:
    ExecutorchBackend()
        : Backend({.name = "pte",
                   .title = msg("ExecuTorch, XNNPACK (.pte)"),
                   .artifactFormat = "executorch_pte",
                   .runtime = "executorch_xnnpack",
                   .runnerModule = "pte_running",
                   .quantizer = Quantizer::Xnnpack,
                   .place = msg("Phone or board (ExecuTorch)")})
    {
    }

    Capabilities capabilities(const Plan& plan) const override
    {
        return {.asymmetricDynamicInputs = true,
                .positiveBfloat16Scales = true,
                .largestBatch = plan.recipe.executorch.maxBatchSize};
    }

    /// Avoids weights that XNNPACK lacks a kernel for: ExecuTorch would unpack them on every call.
    void adapt(PlannedLayer& planned, const Tensor& weight, int64_t groupSize) const override
    {
        if (planned.layer.kind == LayerKind::Embedding) {
            return;
        }
        if (activationsOf(planned.scheme) == Activations::Float) {
            planned.treatment = Treatment::Skipped;
            planned.scheme = Scheme::None;
            planned.reason =
                msg("XNNPACK takes compressed weights only in static int8 layers and in "
                    "dynamic linear layers");
        } else if (weightFormOf(planned.scheme) == WeightForm::Int4 &&
                   (groupSize % 32 != 0 || weight.shape()[1] % groupSize != 0)) {
            planned.scheme = Scheme::Int8Dynamic;
            planned.reason = msg("XNNPACK takes int4 only in whole groups of 32 or more");
        }
    }

    std::vector<Notice> notices(const Plan& plan) const override
    {
        if (!plan.generates) {
            return {};
        }
        return {{Notice::Level::Warning,
                 msg("A .pte file has no key-value cache, so it scores whole texts. To generate, "
                     "export as ONNX or .pt2.")}};
    }

    void requireExportable(const Model& model, const Plan& plan, const Job& /*job*/) const override
    {
        if (plan.hasEncoder) {
            throw inputError(msg("A .pte file has no key-value cache, so it cannot hold an "
                                 "encoder-decoder that generates."),
                             msg("Export as ONNX or .pt2."));
        }
        if (const std::vector<std::string> state = signatureWithState(model).state;
            !state.empty()) {
            throw inputError(msg("The model keeps state in %1, which ExecuTorch cannot be made to "
                                 "reset, so a .pte file could not be verified.")
                                 .with(joinSome(state)),
                             msg("Export as ONNX or .pt2."));
        }
        if (drawsRandomNumbers(withNoiseLifted(model).graph)) {
            throw inputError(
                msg("The model draws random choices, which ExecuTorch cannot be made to "
                    "repeat, so a .pte file could not be verified."),
                msg("Export as .pt2."));
        }
    }

    std::shared_ptr<void> start(const Job& job) const override
    {
        return OptionalRuntime::executorch().bridge(job);
    }

    std::optional<Delegation> write(const Model& model, const ModelCard& /*card*/, const Plan& plan,
                                    const fs::path& file, const Job& job) const override
    {
        return writePte(withoutCache(model), plan.recipe.executorch, file, job);
    }

    Deployment load(const fs::path& file, const Job& job) const override
    {
        return deployInPython(OptionalRuntime::executorch().bridge(job), {"load_pte", file}, job);
    }

    Deployment loadOn(const std::shared_ptr<Bridge>& device, const fs::path& file,
                      const std::vector<Tensor>& /*example*/, const Job& job) const override
    {
        return deployInPython(device, {"load_pte", file}, job);
    }
};

} // namespace

const Backend* executorchBackend()
{
    static const ExecutorchBackend instance;
    return &instance;
}

} // namespace bitpress
