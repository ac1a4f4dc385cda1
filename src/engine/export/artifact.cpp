#include "engine/export/artifact.h"

#include "engine/core/error.h"
#include "engine/export/onnx/onnx_graph.h"
#include "engine/formats/onnx_file.h"
#include "engine/formats/pt2/archive.h"
#include "engine/runtime/compiled_session.h"
#include "engine/runtime/interpreter.h"
#include "engine/runtime/onnx_session.h"
#include "engine/runtime/operators.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace bitpress {
namespace {

Pt2Archive withCard(const Model& model, const ModelCard& card)
{
    return {model, {{ModelCard::archiveName, card.toJson().dump()}}};
}

} // namespace

std::string artifactName(ArtifactFormat format)
{
    return "model." + choiceName(artifactFormats(), format);
}

void requireExportable(const Model& model, ArtifactFormat format)
{
    if (format == ArtifactFormat::Onnx) {
        lowerToOnnx(model);
    }
}

void writeArtifact(const Model& model, const ModelCard& card, ArtifactFormat format,
                   const fs::path& file, const Job& job)
{
    if (format == ArtifactFormat::Onnx) {
        writeOnnx(lowerToOnnx(model), file, job);
    } else {
        writePt2(withCard(model, card), file, job);
    }
}

int64_t artifactSize(const Model& model, const ModelCard& card, ArtifactFormat format,
                     const Job& job)
{
    return format == ArtifactFormat::Onnx ? onnxSize(lowerToOnnx(model))
                                          : pt2Size(withCard(model, card), job);
}

Deployment deploy(const fs::path& file, ArtifactFormat format, const Job& job)
{
    if (format == ArtifactFormat::Onnx) {
        auto session = std::make_unique<OnnxSession>(file);
        const Signature signature = session->signature();
        return {std::move(session), signature};
    }
    return deploy(readPt2(file, job).model);
}

Deployment deploy(const Model& model)
{
    Deployment deployment{std::make_unique<Interpreter>(model), signatureOf(model)};
    if (deployment.runner->simulates()) {
        deployment.whyNotTimed =
            msg("an int8 .pt2 is fast only under torch.compile, which was not run");
    }
    return deployment;
}

void compileIfPossible(Deployment& deployment, const fs::path& file,
                       const std::vector<Tensor>& example, const Job& job)
{
    if (drawsRandomNumbers(readPt2(file, job).model.graph)) {
        deployment.whyNotTimed =
            msg("the model draws noise, which torch.compile draws differently");
        return;
    }
    try {
        if (!deployment.bridge) {
            deployment.bridge = std::make_shared<Bridge>();
        }
        auto session = std::make_unique<CompiledSession>(deployment.bridge, file, example, job);
        deployment.integerKernels = session->integerKernels();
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

std::vector<std::string> floatFallbacks(const Model& quantized, const Plan& plan,
                                        const fs::path& onnxFile)
{
    static const std::set<std::string> integerTypes{"QLinearConv",   "ConvInteger",
                                                    "QGemm",         "QLinearMatMul",
                                                    "MatMulInteger", "MatMulIntegerToFloat"};
    const ScratchFolder scratch;
    const fs::path optimized = scratch.path() / "optimized.onnx";
    const OnnxSession session(onnxFile, optimized);
    const std::vector<OnnxSummary::Operation> running = summarizeOnnx(optimized).operations;
    const std::map<std::string, std::string> written = lowerToOnnx(quantized).layerOperations;

    std::vector<std::string> modules;
    for (const PlannedLayer& planned : plan.layers) {
        const auto operation = written.find(planned.layer.node);
        if (planned.treatment == Treatment::Quantized && operation != written.end() &&
            std::ranges::none_of(running, [&](const OnnxSummary::Operation& candidate) {
                return integerTypes.contains(candidate.type) &&
                       candidate.name.starts_with(operation->second);
            })) {
            modules.push_back(displayPath(planned.layer.modulePath));
        }
    }
    return modules;
}

} // namespace bitpress
