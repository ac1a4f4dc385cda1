#include "engine/plan/plan.h"

#include "engine/core/error.h"
#include "engine/formats/ggml_blocks.h"
#include "engine/graph/cache.h"
#include "engine/plan/pruning.h"
#include "engine/plan/treatments.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace bitpress {
namespace {

Quantizer quantizerFor(const Target& target, const Backend* backend)
{
    const BackendInfo& format = backend->info();
    const Quantizer wanted = target.quantizer.value_or(format.quantizer);
    if (wanted != format.quantizer &&
        (!format.takesOtherQuantizers || wanted == Quantizer::TensorRt ||
         wanted == Quantizer::OpenVino)) {
        throw inputError(msg("The target \"%1\" is for %2, which cannot run .%3 files.")
                             .with(displayPath(target.modulePath), choiceName(quantizers(), wanted),
                                   format.name),
                         msg("Export as .pt2, or remove \"backend\" from the target."));
    }
    return wanted;
}

void chooseQuantizers(Plan& plan)
{
    for (const Target& target : plan.recipe.targets) {
        const Quantizer quantizer = quantizerFor(target, plan.backend);
        if (activationsOf(target.scheme) != Activations::Float) {
            plan.quantizers.insert(quantizer);
        }
    }
    if (plan.quantizers.size() > 1 && plan.quantizers.contains(Quantizer::Xnnpack)) {
        throw inputError(
            msg("Some targets are for xnnpack and some are not, but one file has one runtime."),
            msg("Give all targets the same backend."));
    }
    const Backend* required = plan.recipe.layout->requiredBackend();
    if (required != nullptr && required != plan.backend) {
        throw inputError(msg("The layout \"%1\" is for .%2 files.")
                             .with(plan.recipe.layout->info().name, required->info().name),
                         msg("Export in that format, or choose another preset."));
    }
}

void fitToDecoding(const Model& model, Plan& plan)
{
    const Capabilities can = plan.capabilities();
    const bool rowsFitGroups =
        can.decodingInt4Group > 0 && std::ranges::all_of(model.graph.nodes, [&](const Node& node) {
            const Weight* weight = model.findWeight(node.valueOf("weight"));
            return layerKindOf(node) != LayerKind::Linear || weight == nullptr ||
                   weight->tensor.shape().back() % can.decodingInt4Group == 0;
        });
    for (Target& target : plan.recipe.targets) {
        if (target.scheme == Scheme::Int8Static) {
            target.scheme = can.decodingScheme.value_or(target.scheme);
        } else if (isLowBit(target.scheme)) {
            // Plain rounding costs a small language model a third of a nat for each token.
            std::ranges::copy_if(std::views::values(algorithms()),
                                 std::inserter(plan.recipe.repairs, plan.recipe.repairs.end()),
                                 [](const Algorithm* repair) { return repair->info().isForInt4; });
            const bool isDefault = target.groupSize == Target().groupSize;
            target.groupSize =
                rowsFitGroups && isDefault ? can.decodingInt4Group : target.groupSize;
        }
    }
}

void chooseFolds(const Model& model, Plan& plan)
{
    const Folds possible = findFolds(model);
    std::map<std::string, std::string> absorbers; // norm id to the module that absorbs it
    for (PlannedLayer& planned : plan.layers) {
        const std::string& id = planned.layer.node;
        const Target* target = plan.targetOf(planned);
        const bool byRecipe = plan.recipe.foldBatchNorm;
        if (possible.contains(id) &&
            (target != nullptr ? target->foldBatchNorm.value_or(byRecipe) : byRecipe)) {
            plan.foldable[id] = possible.at(id);
            if (planned.treatment == Treatment::Compressed ||
                planned.treatment == Treatment::Unchanged) {
                plan.folds[id] = possible.at(id);
                absorbers[possible.at(id)] = planned.layer.modulePath;
            }
        } else if (absorbers.contains(id)) {
            planned.treatment = Treatment::Folded;
            planned.reason = msg("it is folded into %1").with(displayPath(absorbers[id]));
        }
    }
}

void place(const Model& model, Plan& plan)
{
    std::map<std::string, const Target*> layerTargets;
    std::set<std::string> layers;
    for (const PlannedLayer& planned : plan.layers) {
        if (planned.scheme == Scheme::Int8Static) {
            layerTargets[planned.layer.node] = plan.targetOf(planned);
            layers.insert(planned.layer.node);
        }
    }
    const auto quantizerOf = [&](const Node& node) -> std::optional<Quantizer> {
        const Target* target = layers.contains(node.id)
                                   ? layerTargets[node.id]
                                   : findTarget(plan.recipe.targets, node.modulePath());
        return target != nullptr && target->scheme == Scheme::Int8Static
                   ? std::optional(quantizerFor(*target, plan.backend))
                   : std::nullopt;
    };
    plan.placement = placeQuantization({model, plan.folds, layers, quantizerOf});
}

void estimateSizes(const Model& model, Plan& plan)
{
    const DataFlow flow(model.graph);
    std::map<Tensor::Identity, int64_t> sizes;
    for (const Weight& weight : model.weights) {
        if (flow.isUsed(weight.value) &&
            sizes.emplace(weight.tensor.identity(), weight.tensor.byteSize()).second) {
            plan.floatBytes += weight.tensor.byteSize();
        }
    }
    for (const PlannedLayer& planned : plan.layers) {
        if (planned.treatment == Treatment::Compressed) {
            const Tensor& weight = model.findWeight(planned.layer.weight)->tensor;
            sizes[weight.identity()] = plan.bytesOf(planned, weight);
        }
    }
    for (const auto& [value, share] : plan.keptShares) {
        int64_t& size = sizes[model.findWeight(value)->tensor.identity()];
        size = std::llround(static_cast<double>(size) * share);
    }
    for (const auto& [identity, size] : sizes) {
        plan.compressedBytes += size;
    }
}

} // namespace

Message describe(Treatment treatment, Scheme scheme)
{
    if (treatment == Treatment::Folded || treatment == Treatment::Skipped) {
        return treatment == Treatment::Folded ? msg("folded") : msg("skipped");
    }
    return describe(scheme);
}

bool PlannedLayer::hasRoundedProduct() const
{
    return treatment == Treatment::Compressed && layer.kind != LayerKind::Embedding &&
           layer.kind != LayerKind::Operand && weightFormOf(scheme) != WeightForm::Float16;
}

bool Plan::needsRefinement() const
{
    return std::ranges::any_of(recipe.repairs, isSlow) &&
           std::ranges::any_of(layers, &PlannedLayer::hasRoundedProduct);
}

Plan Plan::withoutLearning() const
{
    Plan plan = *this;
    std::erase_if(plan.recipe.repairs, bitpress::learns);
    return plan;
}

bool Plan::learns() const
{
    return needsRefinement() && recipe.timeBudget > 0 &&
           std::ranges::any_of(recipe.repairs, bitpress::learns);
}

double Plan::secondsToLearnPruning() const
{
    // The same share whatever the repairs, so that one pruned model serves all of a search's plans.
    const bool quantizes = std::ranges::any_of(
        recipe.targets, [](const Target& target) { return target.scheme != Scheme::None; });
    return prunesByImportance() ? recipe.timeBudget * 60 * (quantizes ? 2.0 / 3 : 1) : 0;
}

double Plan::secondsToLearnQuantization() const
{
    return (recipe.timeBudget * 60) - secondsToLearnPruning();
}

bool Plan::needsInputScales() const
{
    const auto hasZeros = [](const PlannedLayer& planned) { return planned.pruning.zeroes; };
    return hasLowBits() && !needsCalibration() && std::ranges::none_of(layers, hasZeros) &&
           recipe.hasRepairThat(&AlgorithmInfo::needsInputScales);
}

bool Plan::hasSignedCodes() const
{
    return quantizers.contains(Quantizer::Xnnpack) || quantizers.contains(Quantizer::TensorRt);
}

bool Plan::prunesByImportance() const
{
    return std::ranges::any_of(
        layers, [](const PlannedLayer& planned) { return planned.pruning.byImportance; });
}

bool Plan::hasLowBits() const
{
    return std::ranges::any_of(layers, isLowBit, &PlannedLayer::scheme);
}

Int4Form Plan::int4Form() const
{
    if (capabilities().positiveBfloat16Scales) {
        return Int4Form::PositiveBfloat16;
    }
    return recipe.hasRepairThat(&AlgorithmInfo::addsZeroPoints) && !capabilities().blockTypes
               ? Int4Form::Asymmetric
               : Int4Form::Symmetric;
}

bool Plan::needsOutputRanges() const
{
    return needsCalibration() && recipe.observer.method == Observer::Method::Output;
}

bool Plan::compressesAnything() const
{
    return std::ranges::count(layers, Treatment::Compressed, &PlannedLayer::treatment) > 0;
}

Quantizer Plan::quantizerOf(const PlannedLayer& planned) const
{
    return quantizerFor(*targetOf(planned), backend);
}

const Target* Plan::targetOf(const PlannedLayer& planned) const
{
    return findTarget(recipe.targets, planned.layer.modulePath, planned.weightName);
}

int64_t Plan::bytesOf(const PlannedLayer& planned, const Tensor& weight) const
{
    const int64_t rows = weight.shape()[0];
    switch (weightFormOf(planned.scheme)) {
    case WeightForm::Int8:
        if (planned.int8Group > 0) {
            return weight.count() + (weight.count() / planned.int8Group * sizeOf(DType::BFloat16));
        }
        return weight.count() + (rows * sizeOf(DType::Float32));
    case WeightForm::Int4:
        return rows *
               int4BytesInRow(weight.count() / rows, targetOf(planned)->groupSize, int4Form());
    case WeightForm::Blocks:
        return blockTypeOf(planned.scheme)->bytesOf(weight.count());
    case WeightForm::Float16:
        return weight.count() * sizeOf(DType::Float16);
    default:
        return weight.byteSize();
    }
}

bool Plan::runsOnInt8Kernel(const PlannedLayer& planned) const
{
    return planned.scheme == Scheme::Int8Static ||
           (planned.scheme == Scheme::Int8Dynamic && capabilities().fusedDynamicInt8);
}

std::string Plan::preparationKey() const
{
    Json key{{"folds", foldable}};
    for (const PlannedLayer& planned : layers) {
        if (planned.pruning.zeroes || planned.pruning.removes) {
            const Target& target = *targetOf(planned);
            key["pruning"][planned.layer.node] = {target.modulePath, toJson(target.pruning)};
        }
    }
    if (prunesByImportance()) {
        key["learning"] = {secondsToLearnPruning(), recipe.seed};
    }
    return prettyJson(key);
}

Plan makePlan(const Model& model, const ModuleTree& tree, const Recipe& recipe,
              const Backend* backend)
{
    validateTargets(recipe.targets, tree, model);
    Plan plan{.recipe = recipe, .backend = backend, .generates = hasCache(model.graph)};
    plan.hasEncoder =
        plan.generates && std::ranges::count(model.inputLabels, cache::decoderIds) > 0;
    for (Target& target : plan.recipe.targets) {
        target.scheme = plan.capabilities().blockTypes ? withBlocks(target.scheme) : target.scheme;
    }
    if (plan.generates && recipe.tune) {
        fitToDecoding(model, plan);
    }
    plan.workflow = plan.recipe.settledWorkflow();
    chooseQuantizers(plan);
    chooseTreatments(model, plan);
    chooseFolds(model, plan);
    planPruning(model, plan);
    place(model, plan);
    estimateSizes(model, plan);
    return plan;
}

void requireWork(const Plan& plan)
{
    const std::vector<Target>& targets = plan.recipe.targets;
    if (targets.empty()) {
        throw inputError(msg("The recipe has no target, so nothing would be quantized."),
                         msg("Choose at least one module; the empty path is the whole model."));
    }
    for (const Target& target : targets) {
        Message why = msg("it holds no convolution, linear layer or embedding");
        Message whyUnpruned = msg("it holds no convolution or linear layer");
        bool quantizes = target.scheme == Scheme::None;
        bool prunes = target.pruning.empty();
        bool hasReason = false; // the first layer's, since the last one's is seldom the cause
        for (const PlannedLayer& planned : plan.layers) {
            if (plan.targetOf(planned) == &target) {
                quantizes =
                    quantizes || planned.treatment == Treatment::Compressed || planned.raised;
                prunes = prunes || planned.pruning.zeroes || planned.pruning.removes;
                why = planned.treatment == Treatment::Skipped ? planned.reason : why;
                if (!planned.pruning.description.empty() && !std::exchange(hasReason, true)) {
                    whyUnpruned = msg("%1: %2").with(planned.name, planned.pruning.description);
                }
            }
        }
        if (!quantizes || !prunes) {
            throw inputError(
                (quantizes ? msg("The target \"%1\" has nothing to prune: %2.")
                           : msg("The target \"%1\" has nothing to quantize: %2."))
                    .with(displayPath(target.modulePath), quantizes ? whyUnpruned : why),
                msg("Remove the target, or widen it."));
        }
    }
}

std::map<std::string, Tick> ticksOf(const Plan& plan)
{
    std::map<std::string, Tick> ticks;
    for (const PlannedLayer& planned : plan.layers) {
        if (planned.quantizable) {
            Tick& tick = ticks[planned.layer.modulePath];
            if (const Target* target = plan.targetOf(planned)) {
                tick.ticked = true;
                tick.settings = target->settings();
            }
            tick.weightNames.push_back(planned.weightName);
        }
    }
    return ticks;
}

std::set<std::string> quantizableLayers(const Plan& plan)
{
    std::set<std::string> ids;
    for (const PlannedLayer& planned : plan.layers) {
        if (planned.quantizable && isMultiplying(planned.layer.kind)) {
            ids.insert(planned.layer.node);
        }
    }
    return ids;
}

} // namespace bitpress
