#include "engine/pipeline/subject.h"

#include "engine/checkpoint/versatil_run.h"
#include "engine/compress/normalize.h"
#include "engine/core/error.h"
#include "engine/core/installation.h"
#include "engine/export/artifact.h"
#include "engine/graph/qdq.h"
#include "engine/runtime/interpreter.h"
#include "engine/runtime/operators.h"
#include "engine/runtime/training_mode.h"
#include "engine/runtime/well_formed.h"

namespace bitpress {

Subject Subject::withModel(Model model) const
{
    Subject other{checkpoint, bitpress::normalized(model), tree, signatureOf(model)};
    other.checkpoint.model = std::move(model);
    return other;
}

Model Subject::baseline() const
{
    Model model = normalized;
    model.dropUnusedWeights();
    return model;
}

Consumer Subject::consumer(const DataSettings& settings) const
{
    return {signature, checkpoint.card, checkpoint.companions, settings};
}

ArtifactFormat Subject::usualFormat() const
{
    return checkpoint.companions.policy.empty() ? ArtifactFormat::Onnx : ArtifactFormat::Pt2;
}

fs::path Subject::trainingStore() const
{
    const fs::path& policy = checkpoint.companions.policy;
    return policy.empty() ? fs::path() : VersatilRun::read(policy).store;
}

LoadedRecipe Subject::loadRecipe(const fs::path& file, const Job& job) const
{
    return isVersatilRecipe(file) ? importVersatilRecipe(file, normalized, tree, job)
                                  : LoadedRecipe{Recipe::load(file)};
}

Plan Subject::plan(const Recipe& recipe, ArtifactFormat format) const
{
    return blamingTheGraph(checkpoint.source.text,
                           [&] { return makePlan(normalized, tree, recipe, format); });
}

void Subject::requireFeasible(const Plan& plan) const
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
    requireWork(plan);
    blamingTheGraph(checkpoint.source.text, [&] {
        requireKnownOperators(normalized.graph);
        const Interpreter takesEveryArgument(normalized);
        requireExportable(normalized, plan);
    });
}

std::shared_ptr<const Subject> openSubject(const std::string& source, const OpenOptions& options,
                                           const Job& job)
{
    return openSubject(locateSource(source, job), options, job);
}

std::shared_ptr<const Subject> openSubject(const Source& source, const OpenOptions& options,
                                           const Job& job)
{
    auto subject = std::make_shared<Subject>();
    subject->checkpoint = openCheckpoint(source, options, job);
    blamingTheGraph(source.text, [&] {
        Model& model = subject->checkpoint.model;
        requireWellFormed(model.graph);
        subject->tree = ModuleTree(model);
        model = withNoiseInReach(std::move(model));
        subject->signature = signatureOf(model);
        subject->consumer(); // refuses a card that does not fit the model
        subject->normalized = normalized(model);
    });
    return subject;
}

Example builtInExample()
{
    const fs::path folder = resourceFolder() / "example";
    return {folder / "fashion.pt2", folder / "calibration.npz", folder / "evaluation.npz"};
}

} // namespace bitpress
