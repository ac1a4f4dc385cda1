#include "engine/export/artifact.h"

#include "engine/core/error.h"
#include "engine/core/scratch_folder.h"
#include "engine/core/text.h"
#include "engine/export/guard_checks.h"
#include "engine/export/onnx/onnx_graph.h"
#include "engine/export/spell_out.h"
#include "engine/export/text_classifier.h"
#include "engine/formats/pt2/archive.h"
#include "engine/graph/noise.h"
#include "engine/graph/signature.h"
#include "engine/runtime/onnx_session.h"
#include "engine/runtime/operators.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace bitpress {
namespace {

constexpr size_t operatorsToName = 3;

Pt2Archive withCard(const Model& model, const ModelCard& card)
{
    return {withChecksOf(conditionsOf(model), spelledOut(model, false)),
            {{ModelCard::archiveName, card.toJson().dump()}}};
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
    if (plan.format == ArtifactFormat::Pte && drawsRandomNumbers(withNoiseLifted(model).graph)) {
        throw inputError(msg("The model draws random choices, which ExecuTorch cannot be made to "
                             "repeat, so a .pte file could not be verified."),
                         msg("Export as .pt2."));
    }
}

std::optional<Delegation> writeArtifact(const Model& model, const ModelCard& card, const Plan& plan,
                                        const fs::path& file, const Job& job)
{
    if (plan.format == ArtifactFormat::Pte) {
        return writePte(model, plan.recipe.executorch, file, job);
    }
    if (plan.format == ArtifactFormat::Onnx) {
        writeOnnx(lowerToOnnx(model, plan.recipe), file, job);
    } else {
        writePt2(withCard(model, card), file, job);
    }
    return std::nullopt;
}

int64_t artifactSize(const Model& model, const ModelCard& card, const Plan& plan, const Job& job)
{
    if (plan.format == ArtifactFormat::Pte) { // only ExecuTorch can tell
        const ScratchFolder scratch;
        writeArtifact(model, card, plan, scratch.path() / artifactName(plan), job);
        return sizeOfArtifact(scratch.path() / artifactName(plan));
    }
    return plan.format == ArtifactFormat::Onnx ? onnxSize(lowerToOnnx(model, plan.recipe))
                                               : pt2Size(withCard(model, card), job);
}

int64_t sizeOfArtifact(const fs::path& file)
{
    const fs::path data = externalDataOf(file);
    return static_cast<int64_t>(fs::file_size(file) + (fs::exists(data) ? fs::file_size(data) : 0));
}

RuntimeFindings examineOnnx(const Model& quantized, const Plan& plan, const fs::path& file,
                            const std::vector<Tensor>& example, const Job& job)
{
    static const std::set<std::string> integerTypes{"QLinearConv", "QGemm", "QLinearMatMul",
                                                    "MatMulIntegerToFloat"};
    const ScratchFolder scratch;
    OnnxSession session(file, scratch.path());
    session.run(example, job);
    const std::vector<ProfiledOperation> running = session.profile();
    const std::map<std::string, std::string> written =
        lowerToOnnx(quantized, plan.recipe).layerOperations;

    RuntimeFindings findings{.costliest = costliestTypes(running)};
    for (const PlannedLayer& planned : plan.layers) {
        const auto operation = written.find(planned.layer.node);
        const auto isIts = [&](const ProfiledOperation& candidate) {
            return candidate.name.starts_with(operation->second);
        };
        if (plan.runsOnInt8Kernel(planned) && operation != written.end() &&
            std::ranges::none_of(running, [&](const ProfiledOperation& candidate) {
                return isIts(candidate) && integerTypes.contains(candidate.type);
            })) {
            findings.floatModules.push_back(displayPath(planned.layer.modulePath));
        }
    }
    return findings;
}

} // namespace bitpress
