#include "engine/backends/pytorch/pytorch_backend.h"

#include "engine/backends/pytorch/unfused_sums.h"
#include "engine/core/error.h"
#include "engine/core/scratch_folder.h"
#include "engine/formats/model_card.h"
#include "engine/formats/pt2/archive.h"
#include "engine/graph/noise.h"
#include "engine/passes/decompose.h"
#include "engine/passes/guard_checks.h"
#include "engine/passes/normalize.h"
#include "engine/plan/plan.h"
#include "engine/python/bridge.h"
#include "engine/runtime/decoder.h"
#include "engine/runtime/interpreter.h"
#include "engine/runtime/operators.h"
#include "engine/runtime/python_session.h"
#include "engine/runtime/state.h"
#include "engine/runtime/step_graphs.h"
#include "engine/runtime/well_formed.h"

#include <nlohmann/json.hpp>

namespace bitpress {
namespace {

Message notCompiled()
{
    return msg("an int8 .pt2 is fast only under torch.compile, which was not run");
}

Pt2Archive withCard(const Model& model, const ModelCard& card)
{
    Pt2Archive archive{withUnsafeSumsUnfused(decomposed(model, false))};
    archive.extraFiles[ModelCard::archiveName] = card.toJson().dump();
    if (hasCache(model.graph)) {
        StepGraphs graphs = stepGraphsOf(archive.model, EncoderCache::FromEncoder);
        archive.model = std::move(graphs.step);
        archive.encoder = std::move(graphs.encoder);
    } else {
        archive.model = withChecksOf(conditionsOf(model), std::move(archive.model));
    }
    return archive;
}

Deployment deployArchive(const Pt2Archive& archive)
{
    if (!takesCache(archive.model)) {
        return deploy(archive.model);
    }
    for (const Model& model : {archive.model, archive.encoder.value_or(archive.model)}) {
        requireWellFormed(model.graph);
    }
    std::unique_ptr<Decoder> decoder = interpretSteps(archive.model, archive.encoder);
    const Signature signature = decoder->signature();
    Deployment deployment{std::move(decoder), signature};
    if (deployment.runner->simulates()) {
        deployment.whyNotTimed = notCompiled();
    }
    return deployment;
}

class PytorchBackend : public Backend {
public:
    PytorchBackend()
        : Backend({.name = "pt2",
                   .title = msg("PyTorch, compiled (.pt2)"),
                   .artifactFormat = "torch_export_pt2",
                   .runtime = "torch_inductor",
                   .runnerModule = "compiled",
                   .quantizer = Quantizer::X86Inductor,
                   .takesOtherQuantizers = true,
                   .place = msg("PyTorch or VersatIL (.pt2)")})
    {
    }

    Capabilities capabilities(const Plan& plan) const override
    {
        return {.weightOnlyLayers = true,
                .sharedUnpacking = true,
                .fusedDynamicInt8 = plan.workflow == Workflow::Pt2e,
                .checksGuards = true,
                .needsCompilation = true,
                .decodingScheme = Scheme::Int8WeightOnly};
    }

    std::optional<Notice> speedNotice(const PlannedLayer& planned,
                                      const Plan& /*plan*/) const override
    {
        return Notice{
            Notice::Level::Warning,
            planned.scheme == Scheme::Int8Dynamic
                ? msg("Smaller, but slower than float, since the eager workflow has no integer "
                      "kernels (\"workflow\": \"pt2e\" and ONNX have)")
                : msg("Smaller, but slower than float unless the file is compiled, since PyTorch "
                      "unpacks these weights on every call")};
    }

    std::vector<Notice> notices(const Plan& plan) const override
    {
        if (!plan.quantizers.contains(Quantizer::Xnnpack)) {
            return {};
        }
        return {{Notice::Level::Warning,
                 msg("The xnnpack form is for lowering with ExecuTorch. PyTorch itself only "
                     "imitates it, more slowly than float; export as .pte to run it.")}};
    }

    std::optional<Delegation> write(const Model& model, const ModelCard& card, const Plan& /*plan*/,
                                    const fs::path& file, const Job& job) const override
    {
        writePt2(withCard(model, card), file, job);
        return std::nullopt;
    }

    int64_t sizeOf(const Model& model, const ModelCard& card, const Plan& /*plan*/,
                   const Job& job) const override
    {
        return pt2Size(withCard(model, card), job);
    }

    Deployment load(const fs::path& file, const Job& job) const override
    {
        return withGraphErrors(file.string(), [&] { return deployArchive(readPt2(file, job)); });
    }

    Deployment loadOn(const std::shared_ptr<Bridge>& device, const fs::path& file,
                      const std::vector<Tensor>& example, const Job& job) const override
    {
        Deployment deployment = load(file, job);
        deployment.bridge = device;
        job.begin(msg("Compiling on the device with torch.compile"));
        compile(deployment, file, example, job);
        if (deployment.runner->device().empty()) {
            throw workError(
                msg("The file cannot run on a device, because %1.").with(deployment.whyNotTimed),
                msg("Export as ONNX."));
        }
        return deployment;
    }

    /// Only PyTorch itself can load pickled tensor types, such as torchao's.
    Deployment loadForeign(const fs::path& file, bool trustCode, const Job& job) const override
    {
        if (!holdsPickledWeights(file)) {
            return load(file, job);
        }
        if (!trustCode) {
            throw Error(
                Error::Kind::NeedsConsent,
                msg("%1 holds pickled tensor types, and loading them runs whatever code they "
                    "name, with your rights.")
                    .with(file),
                msg("Go on only if you trust it%s.").pointingTo("trust-code"));
        }
        job.begin(msg("Starting Python"));
        return deployInPython(std::make_shared<Bridge>(), {"load_with_torchao", file}, job);
    }

    void compile(Deployment& deployment, const fs::path& file, const std::vector<Tensor>& example,
                 const Job& job) const override
    {
        if (deployment.signature.generates) {
            deployment.whyNotTimed = msg("Bitpress does not compile a .pt2 with a cache");
            return;
        }
        const Model twin = withNoiseLifted(withRandomOperatorsExposed(readPt2(file, job).model));
        if (drawsRandomNumbers(twin.graph)) {
            deployment.whyNotTimed =
                msg("the model draws random choices, which torch.compile draws differently");
            return;
        }
        if (!deployment.signature.state.empty()) {
            deployment.whyNotTimed = msg("a compiled model's state cannot be reset");
            return;
        }
        // Python loads a copy that Bitpress wrote, since the original could hold executable code.
        const ScratchFolder scratch;
        const fs::path copy = scratch.path() / "model.pt2";
        writePt2({twin}, copy, job);
        try {
            if (!deployment.bridge) {
                deployment.bridge = std::make_shared<Bridge>();
            }
            auto session = std::make_unique<PythonSession>(
                deployment.bridge, PythonSession::Loading{"load_compiled", copy, example}, job);
            deployment.integerKernels = session->facts().at("integer_kernels");
            deployment.runner = std::move(session);
            deployment.onlyBatchSize = deployment.signature.batch.min;
            deployment.whyNotTimed = {};
        } catch (const Error& error) {
            if (error.kind() == Error::Kind::Cancelled ||
                (deployment.bridge && deployment.bridge->device() != nullptr)) {
                throw;
            }
            deployment.whyNotTimed = msg("torch.compile is not available (%1)").with(error.cause());
        }
    }

    std::optional<Model> readGraph(const fs::path& file, const Job& job) const override
    {
        return holdsPickledWeights(file) ? std::nullopt : std::optional(readPt2(file, job).model);
    }
};

} // namespace

const Backend* pytorchBackend()
{
    static const PytorchBackend instance;
    return &instance;
}

Deployment deploy(const Model& model)
{
    requireWellFormed(model.graph);
    requireKnownOperators(model.graph); // `compile` may pass this graph to Python
    const Model reachable = withRandomOperatorsExposed(model);
    Deployment deployment{std::make_unique<Interpreter>(reachable), signatureWithState(reachable)};
    deployment.memory.emplace(reachable);
    if (deployment.runner->simulates()) {
        deployment.whyNotTimed = notCompiled();
    }
    return deployment;
}

} // namespace bitpress
