#include "engine/pipeline/source_model.h"

#include "engine/core/error.h"
#include "engine/core/installation.h"
#include "engine/core/text.h"
#include "engine/data/teacher.h"
#include "engine/graph/kept_nodes.h"
#include "engine/graph/qdq.h"
#include "engine/passes/normalize.h"
#include "engine/plan/plan.h"
#include "engine/runtime/deployment.h"
#include "engine/runtime/interpreter.h"
#include "engine/runtime/onnx_session.h"
#include "engine/runtime/operators.h"
#include "engine/runtime/state.h"
#include "engine/runtime/training_mode.h"
#include "engine/runtime/well_formed.h"

namespace bitpress {
namespace {

constexpr int64_t mostBytesToPack = 600'000'000;

Model withoutUnusedWeights(Model model)
{
    model.dropUnusedWeights();
    return model;
}

void refuseKeptNodes(const Graph& graph, const Plan& plan)
{
    const std::vector<std::string> types = keptTypesOf(graph);
    if (!types.empty()) {
        throw inputError(msg("Only ONNX Runtime can run these operators of the model, so a .%1 "
                             "file cannot hold them: %2.")
                             .with(plan.backend->info().name, joinSome(types)),
                         msg("Export as ONNX."));
    }
}

} // namespace

SourceModel SourceModel::withModel(Model model) const
{
    SourceModel other{checkpoint, bitpress::normalized(model), tree, signatureWithState(model),
                      teacher};
    other.checkpoint.model = std::move(model);
    return other;
}

std::unique_ptr<Runner> SourceModel::reference() const
{
    if (checkpoint.isOnnx()) {
        using enum OnnxSession::Optimization;
        const bool isLarge = sizeOfArtifact(checkpoint.graphFile) > mostBytesToPack;
        return std::make_unique<OnnxSession>(checkpoint.graphFile, fs::path(),
                                             isLarge ? WithoutPacking : Full);
    }
    return std::make_unique<Interpreter>(checkpoint.model, Kernels::Fastest);
}

fs::path SourceModel::baselineFile(const Plan& plan, const ModelCard& card, const fs::path& file,
                                   const Job& job) const
{
    if (checkpoint.isOnnx() && plan.capabilities().runsOnnx) {
        return checkpoint.graphFile;
    }
    if (!fs::exists(file)) {
        plan.backend->write(withoutUnusedWeights(normalized), card, plan, file, job);
    }
    return file;
}

int64_t SourceModel::baselineSize(const Plan& plan, const ModelCard& card, const Job& job) const
{
    return checkpoint.isOnnx() && plan.capabilities().runsOnnx
               ? sizeOfArtifact(checkpoint.graphFile)
               : plan.backend->sizeOf(withoutUnusedWeights(normalized), card, plan, job);
}

InputSpec SourceModel::inputSpec(const DataSettings& settings) const
{
    InputSpec spec(signature, checkpoint.card, checkpoint.sidecars, settings);
    spec.teacher = teacher;
    return spec;
}

const Backend* SourceModel::usualBackend() const
{
    const Integration* integration = checkpoint.sidecars.integration;
    return integration != nullptr ? integration->usualBackend() : defaultBackend();
}

fs::path SourceModel::trainingStore() const
{
    const SidecarFiles& sidecars = checkpoint.sidecars;
    return sidecars.integration == nullptr ? fs::path()
                                           : sidecars.integration->readRun(sidecars.run).store;
}

LoadedRecipe SourceModel::loadRecipe(const fs::path& file, const Job& job) const
{
    const Integration* integration = integrationOfRecipe(file);
    return integration != nullptr ? integration->importRecipe(file, normalized, tree, job)
                                  : LoadedRecipe{Recipe::load(file)};
}

Plan SourceModel::plan(const Recipe& recipe, const Backend* backend) const
{
    return withGraphErrors(checkpoint.source.text,
                           [&] { return makePlan(normalized, tree, recipe, backend); });
}

void SourceModel::requireFeasible(const Plan& plan, const Job& job) const
{
    checkpoint.requireUnchanged();
    if (isQuantized(normalized.graph)) {
        throw inputError(msg("%1 is quantized already.").with(checkpoint.source.name),
                         msg("Open the float model that it was made from."));
    }
    if (const Node* node = findTrainingNode(normalized.graph)) {
        throw inputError(msg("The model was exported in training mode: %1 in %2 would drop values "
                             "at random, or use each batch's own statistics.")
                             .with(node->op(), displayPath(node->modulePath())),
                         msg("Call model.eval() before torch.export.export."));
    }
    if (!plan.capabilities().runsOnnx) {
        refuseKeptNodes(normalized.graph, plan);
    }
    requireWork(plan);
    withGraphErrors(checkpoint.source.text, [&] {
        requireKnownOperators(normalized.graph);
        const Interpreter takesEveryArgument(normalized);
        plan.backend->requireExportable(normalized, plan, job);
    });
}

std::shared_ptr<const SourceModel> openSourceModel(const std::string& source,
                                                   const OpenOptions& options, const Job& job)
{
    return openSourceModel(locateSource(source, job), options, job);
}

std::shared_ptr<const SourceModel> openSourceModel(const Source& source, const OpenOptions& options,
                                                   const Job& job)
{
    auto sourceModel = std::make_shared<SourceModel>();
    sourceModel->checkpoint = openCheckpoint(source, options, job);
    withGraphErrors(source.text, [&] {
        Model& model = sourceModel->checkpoint.model;
        model.sidecarFolder = sourceModel->checkpoint.sidecars.tokenizer.string();
        requireWellFormed(model.graph);
        sourceModel->tree = ModuleTree(model);
        model = withRandomOperatorsExposed(std::move(model));
        sourceModel->signature = signatureWithState(model);
        if (sourceModel->signature.inputs.empty()) {
            throw inputError(msg("The model takes no tensor."),
                             msg("Export it with its inputs as tensors."));
        }
        sourceModel->inputSpec(); // refuses a card that does not fit the model
        sourceModel->normalized = normalized(model);
    });
    if (sourceModel->signature.generates) {
        sourceModel->teacher = std::make_shared<Teacher>([model = sourceModel->normalized] {
            return std::make_shared<Interpreter>(model, Kernels::Fastest);
        });
    }
    return sourceModel;
}

Example builtInExample()
{
    const fs::path folder = resourceFolder() / "example";
    return {folder / "fashion.pt2", folder / "calibration.npz", folder / "evaluation.npz"};
}

} // namespace bitpress
