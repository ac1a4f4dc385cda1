#include "engine/export/deployment.h"

#include "engine/compress/normalize.h"
#include "engine/core/scratch_folder.h"
#include "engine/export/pte.h"
#include "engine/formats/pt2/archive.h"
#include "engine/formats/signature_json.h"
#include "engine/graph/noise.h"
#include "engine/python/executorch.h"
#include "engine/runtime/interpreter.h"
#include "engine/runtime/onnx_session.h"
#include "engine/runtime/operators.h"
#include "engine/runtime/python_session.h"
#include "engine/runtime/well_formed.h"

namespace bitpress {
namespace {

Deployment deployInPython(std::shared_ptr<Bridge> bridge, const char* command, const fs::path& file,
                          const Job& job)
{
    auto session = std::make_unique<PythonSession>(std::move(bridge), command, file,
                                                   std::vector<Tensor>(), job);
    const fs::path beside = signatureFileOf(file);
    const Signature signature = signatureFromJson(
        fs::exists(beside) ? readJsonFile(beside) : session->facts().at("signature"),
        beside.string());
    return {std::move(session), signature};
}

} // namespace

int64_t Deployment::batchSizeFor(int64_t wanted) const
{
    return onlyBatchSize.value_or(std::min(wanted, signature.batch.max));
}

Deployment deploy(const fs::path& file, ArtifactFormat format, const Job& job)
{
    if (format == ArtifactFormat::Onnx) {
        auto session = std::make_unique<OnnxSession>(file);
        const Signature signature = session->signature();
        return {std::move(session), signature};
    }
    if (format == ArtifactFormat::Pte) {
        return deployInPython(executorchBridge(job), "load_pte", file, job);
    }
    return blamingTheGraph(file.string(), [&] { return deploy(readPt2(file, job).model); });
}

Deployment deploy(const Model& model)
{
    requireWellFormed(model.graph);
    requireKnownOperators(model.graph); // a copy may go to Python
    const Model reachable = withNoiseInReach(model);
    Deployment deployment{std::make_unique<Interpreter>(reachable), signatureOf(reachable)};
    deployment.memory.emplace(reachable);
    if (deployment.runner->simulates()) {
        deployment.whyNotTimed =
            msg("an int8 .pt2 is fast only under torch.compile, which was not run");
    }
    return deployment;
}

Deployment deployWithTorchao(const fs::path& file, const Job& job)
{
    job.begin(msg("Starting Python"));
    return deployInPython(std::make_shared<Bridge>(), "load_with_torchao", file, job);
}

void compileIfPossible(Deployment& deployment, const fs::path& file,
                       const std::vector<Tensor>& example, const Job& job)
{
    const Model twin = withNoiseLifted(withNoiseInReach(readPt2(file, job).model));
    if (drawsRandomNumbers(twin.graph)) {
        deployment.whyNotTimed =
            msg("the model draws random choices, which torch.compile draws differently");
        return;
    }
    // Python gets a copy that Bitpress wrote, which holds nothing that it would execute.
    const ScratchFolder scratch;
    const fs::path copy = scratch.path() / "model.pt2";
    writePt2({twin}, copy, job);
    try {
        if (!deployment.bridge) {
            deployment.bridge = std::make_shared<Bridge>();
        }
        auto session =
            std::make_unique<PythonSession>(deployment.bridge, "load_compiled", copy, example, job);
        deployment.integerKernels = session->facts().at("integer_kernels");
        deployment.runner = std::move(session);
        deployment.onlyBatchSize = deployment.signature.batch.min;
        deployment.whyNotTimed = {};
    } catch (const Error& error) {
        if (error.kind() == Error::Kind::Cancelled) {
            throw;
        }
        deployment.whyNotTimed = msg("torch.compile is not available (%1)").with(error.cause());
    }
}

} // namespace bitpress
