#include "engine/pipeline/deployed_model.h"

#include "engine/backends/onnx/onnx_backend.h"
#include "engine/backends/pytorch/pytorch_backend.h"
#include "engine/data/teacher.h"
#include "engine/formats/weights/weights_file.h"
#include "engine/importers/onnx/onnx_card.h"
#include "engine/importers/onnx/onnx_importer.h"
#include "engine/pipeline/memory_budget.h"
#include "engine/runtime/well_formed.h"

namespace bitpress {
namespace {

/// Null unless the file is of a format that can only be measured.
const Backend* backendOfForeign(const fs::path& file)
{
    for (const auto& [name, backend] : backends()) {
        const BackendInfo& format = backend->info();
        if (format.measuresForeignFiles && extensionOf(file) == "." + format.extension()) {
            return backend;
        }
    }
    return nullptr;
}

} // namespace

InputSpec DeployedModel::inputSpec(const DataSettings& settings) const
{
    InputSpec spec(deployment.signature, card.value_or(ModelCard{}), sidecars, settings);
    spec.teacher = teacher;
    return spec;
}

Samples DeployedModel::fitted(const Samples& samples, int64_t batchSize, const Job& job) const
{
    return deployment.memory ? fittedToMemory(samples, *deployment.memory, batchSize, job)
                             : samples;
}

bool DeployedModel::isExported() const
{
    return backend != pytorchBackend() || (bundle && !bundle->manifest.isForeign);
}

void DeployedModel::moveTo(DeviceSession& device, const std::vector<Tensor>& example,
                           const Job& job)
{
    if (isExported() && device.device().takesSamples && !deployment.signature.generates) {
        Deployment there = device.loadApart(*backend, file, example, job);
        deployment.runner = std::move(there.runner);
        deployment.onlyBatchSize = there.onlyBatchSize;
        deployment.whyNotTimed = {};
    }
}

void DeployedModel::compileIfSimulated(const std::vector<Tensor>& example, const Job& job)
{
    if (deployment.runner->simulates() &&
        Plan{.backend = backend}.capabilities().needsCompilation) {
        job.begin(msg("Compiling the int8 model with torch.compile"));
        backend->compile(deployment, file, example, job);
    }
}

DeployedModel deployModel(const std::string& source, const OpenOptions& options, const Job& job)
{
    const Source found = locateSource(source, job);
    DeployedModel model{source, found.location};
    if (found.kind == CheckpointKind::Bundle) {
        const Bundle& bundle = model.bundle.emplace(openBundle(found.location));
        model.file = bundle.artifact();
        model.card = bundle.card;
        model.backend = bundle.backend;
        model.deployment = deployBundle(bundle, options.trustCode, job);
    } else if (found.kind == CheckpointKind::Onnx) {
        readWeights(model.file, job); // reports a corrupt file better than the runtime does
        model.backend = onnxBackend();
        model.deployment = model.backend->load(model.file, job);
        if (!model.deployment.signature.generates) {
            markCountedAxes(model.file, model.deployment.signature, job);
        }
        model.card = cardBeside(model.file);
        if (!model.card) {
            model.card = cardOfOnnx(model.file, model.deployment.signature);
        }
    } else if (const Backend* runtime = backendOfForeign(model.file)) {
        model.backend = runtime;
        model.deployment = runtime->load(model.file, job);
        model.card = cardBeside(model.file);
    } else {
        const Checkpoint checkpoint = openCheckpoint(found, options, job);
        model.file = checkpoint.graphFile;
        model.temporaryExport = checkpoint.temporaryExport;
        model.card = checkpoint.card;
        model.backend = pytorchBackend();
        model.deployment = withGraphErrors(source, [&] { return deploy(checkpoint.model); });
    }
    model.sidecars = SidecarFiles::beside(model.file, options.trustCode);
    model.sizeBytes = sizeOfArtifact(model.file);
    if (model.deployment.signature.generates) {
        model.teacher = std::make_shared<Teacher>([runner = model.deployment.runner.get()] {
            return std::shared_ptr<Runner>(runner, [](const Runner*) {}); // the deployment owns it
        });
    }
    return model;
}

} // namespace bitpress
