#include "engine/export/artifact.h"

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/export/onnx/onnx_graph.h"
#include "engine/export/spell_out.h"
#include "engine/export/text_classifier.h"
#include "engine/formats/pt2/archive.h"
#include "engine/runtime/compiled_session.h"
#include "engine/runtime/interpreter.h"
#include "engine/runtime/onnx_session.h"
#include "engine/runtime/operators.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace bitpress {
namespace {

constexpr size_t operatorsToName = 3;

Pt2Archive withCard(const Model& model, const ModelCard& card)
{
    return {spelledOut(model, false), {{ModelCard::archiveName, card.toJson().dump()}}};
}

std::vector<std::string> costliestTypes(const std::vector<ProfiledOperation>& operations)
{
    std::map<std::string, double> byType;
    double total = 0;
    for (const auto& [name, type, microseconds] : operations) {
        byType[type] += microseconds;
        total += microseconds;
    }
    std::vector<std::pair<std::string, double>> ranked(byType.begin(), byType.end());
    std::ranges::stable_sort(ranked, std::greater(), &std::pair<std::string, double>::second);
    std::vector<std::string> names;
    for (const auto& [type, microseconds] :
         std::span(ranked).first(std::min(operatorsToName, ranked.size()))) {
        names.push_back(type + " " + formatFixed(100 * microseconds / std::max(total, 1.0), 0) +
                        "%");
    }
    return names;
}

} // namespace

std::string artifactName(const Plan& plan)
{
    return plan.recipe.layout == Layout::TextClassifier
               ? textforge::quantizedFile
               : "model." + choiceName(artifactFormats(), plan.format);
}

void requireExportable(const Model& model, const Plan& plan)
{
    if (plan.format == ArtifactFormat::Onnx) {
        lowerToOnnx(model, plan.recipe);
    }
}

void writeArtifact(const Model& model, const ModelCard& card, const Plan& plan,
                   const fs::path& file, const Job& job)
{
    if (plan.format == ArtifactFormat::Onnx) {
        writeOnnx(lowerToOnnx(model, plan.recipe), file, job);
    } else {
        writePt2(withCard(model, card), file, job);
    }
}

int64_t artifactSize(const Model& model, const ModelCard& card, const Plan& plan, const Job& job)
{
    return plan.format == ArtifactFormat::Onnx ? onnxSize(lowerToOnnx(model, plan.recipe))
                                               : pt2Size(withCard(model, card), job);
}

int64_t sizeOfArtifact(const fs::path& file)
{
    const fs::path data = externalDataOf(file);
    return static_cast<int64_t>(fs::file_size(file) + (fs::exists(data) ? fs::file_size(data) : 0));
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

RuntimeFindings examineOnnx(const Model& quantized, const Plan& plan, const fs::path& file,
                            const std::vector<Tensor>& example, const Job& job)
{
    static const std::set<std::string> integerTypes{
        "QLinearConv",          "QGemm", "QLinearMatMul", "MatMulInteger", "MatMulIntegerToFloat",
        "DynamicQuantizeMatMul"};
    const ScratchFolder scratch;
    OnnxSession session(file, scratch.path());
    session.run(example, job);
    const std::vector<ProfiledOperation> running = session.profile();
    const std::map<std::string, std::string> written =
        lowerToOnnx(quantized, plan.recipe).layerOperations;

    RuntimeFindings findings{.costliest = costliestTypes(running)};
    for (const PlannedLayer& planned : plan.layers) {
        // A dynamic layer is written as an integer product, so it cannot fall back.
        const auto operation = written.find(planned.layer.node);
        const auto isIts = [&](const ProfiledOperation& candidate) {
            return candidate.name.starts_with(operation->second);
        };
        if (planned.scheme == Scheme::Int8Static && operation != written.end() &&
            std::ranges::none_of(running, [&](const ProfiledOperation& candidate) {
                return isIts(candidate) && integerTypes.contains(candidate.type);
            })) {
            findings.floatModules.push_back(displayPath(planned.layer.modulePath));
        }
    }
    return findings;
}

} // namespace bitpress
