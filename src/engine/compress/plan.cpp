#include "engine/compress/plan.h"

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/runtime/aliasing.h"

#include <algorithm>

namespace bitpress {
namespace {

// Norm weights and the like are too small to be worth a warning when they stay in float.
constexpr int64_t smallestNotableWeight = 16384;

bool isMultiplying(LayerKind kind)
{
    return kind == LayerKind::Convolution || kind == LayerKind::Linear;
}

/// Why a layer cannot be quantized, whatever the targets; empty if it can.
Message obstacleFor(const Layer& layer, const Model& model, const Aliasing& aliasing)
{
    if (layer.kind == LayerKind::BatchNorm) {
        return msg("it is not folded into a quantized layer");
    }
    if (!isMultiplying(layer.kind) && layer.kind != LayerKind::Embedding) {
        return msg("%1 has no static int8 form").with(layer.op);
    }
    if (!layer.enclosingOp.empty()) {
        return msg("it runs inside %1").with(layer.enclosingOp);
    }
    if (layer.weight.empty()) {
        return msg("its weight is computed from the input, or is quantized already");
    }
    const Tensor& weight = model.findWeight(layer.weight)->tensor;
    if (weight.dtype() != DType::Float32) {
        return msg("its weight is %1, not float32").with(nameOf(weight.dtype()));
    }
    if (weight.rank() < 2 || weight.count() == 0) {
        return msg("its weight has no output channels");
    }
    if (aliasing.isWritten(layer.weight) || aliasing.isWritten(layer.input)) {
        return msg("the model changes its input or weight in place");
    }
    return {};
}

Backend backendFor(const Target& target, ArtifactFormat format)
{
    if (format == ArtifactFormat::Onnx && target.backend == Backend::X86Inductor) {
        throw inputError(msg("The target \"%1\" is for x86_inductor, which cannot run ONNX.")
                             .with(displayPath(target.modulePath)),
                         msg("Export as .pt2, or remove \"backend\" from the target."));
    }
    return target.backend.value_or(format == ArtifactFormat::Onnx ? Backend::OnnxRuntime
                                                                  : Backend::X86Inductor);
}

class Planner {
public:
    Planner(const Model& model, Plan& plan) : m_model(model), m_plan(plan), m_flow(model.graph) {}

    void chooseTreatments()
    {
        const Aliasing aliasing(m_model.graph);
        for (Layer& layer : findLayers(m_model)) {
            const Weight* weight = m_model.findWeight(layer.weight);
            PlannedLayer planned{.weightName = weight != nullptr ? weight->name : "",
                                 .reason = obstacleFor(layer, m_model, aliasing)};
            planned.quantizable = planned.reason.empty();
            const bool notable =
                (layer.kind != LayerKind::Other && layer.kind != LayerKind::BatchNorm) ||
                (weight != nullptr && weight->tensor.rank() > 1 &&
                 weight->tensor.count() >= smallestNotableWeight);
            planned.layer = std::move(layer);
            if (m_plan.recipe.workflow == Workflow::None || targetOf(planned) == nullptr) {
                planned.reason = {};
            } else if (!planned.quantizable) {
                planned.treatment = notable ? Treatment::Skipped : Treatment::Unchanged;
            } else {
                planned.treatment =
                    isMultiplying(planned.layer.kind) ? Treatment::Quantized : Treatment::Int8Table;
            }
            m_plan.layers.push_back(std::move(planned));
        }
    }

    /// A weight that anything still reads as float would be stored twice if it were quantized.
    void keepSharedWeightsWhole()
    {
        for (bool changed = true; changed;) {
            changed = false;
            std::set<std::pair<std::string, std::string>> integerUses; // node id and weight
            for (const PlannedLayer& planned : m_plan.layers) {
                if (storesInt8(planned.treatment)) {
                    integerUses.emplace(planned.layer.node, planned.layer.weight);
                }
            }
            for (PlannedLayer& planned : m_plan.layers) {
                const Node* other = storesInt8(planned.treatment)
                                        ? floatReaderOf(planned.layer.weight, integerUses)
                                        : nullptr;
                if (other != nullptr) {
                    planned.treatment = Treatment::Skipped;
                    planned.reason = msg("it shares its weight with %1, which stays in float")
                                         .with(displayPath(other->modulePath()));
                    changed = true;
                }
            }
        }
    }

    void chooseFolds()
    {
        const Recipe& recipe = m_plan.recipe;
        const Folds possible = recipe.foldBatchNorm ? findFolds(m_model) : Folds{};
        std::map<std::string, std::string> absorbers; // by the norm's id
        for (PlannedLayer& planned : m_plan.layers) {
            const std::string& id = planned.layer.enclosingOp.empty() ? planned.layer.node : "";
            const bool prepares = recipe.workflow == Workflow::None &&
                                  (recipe.targets.empty() || targetOf(planned) != nullptr);
            if (possible.contains(id) && (prepares || planned.treatment == Treatment::Quantized)) {
                m_plan.folds[id] = possible.at(id);
                absorbers[possible.at(id)] = planned.layer.modulePath;
            } else if (absorbers.contains(id)) {
                planned.treatment = Treatment::Folded;
                planned.reason = msg("it is folded into %1").with(displayPath(absorbers[id]));
            }
        }
    }

    void place()
    {
        std::map<std::string, const Target*> layerTargets;
        std::set<std::string> layers;
        for (const PlannedLayer& planned : m_plan.layers) {
            if (planned.treatment == Treatment::Quantized) {
                layerTargets[planned.layer.node] = targetOf(planned);
                layers.insert(planned.layer.node);
            }
        }
        const auto backendOf = [&](const Node& node) -> std::optional<Backend> {
            const Target* target = layers.contains(node.id)
                                       ? layerTargets[node.id]
                                       : findTarget(m_plan.recipe.targets, node.modulePath());
            return target != nullptr ? std::optional(backendFor(*target, m_plan.format))
                                     : std::nullopt;
        };
        m_plan.placement = placeQuantization({m_model, m_plan.folds, layers, backendOf});
    }

    void estimateSizes()
    {
        std::map<Tensor::Identity, int64_t> sizes;
        for (const Weight& weight : m_model.weights) {
            if (m_flow.isUsed(weight.value) &&
                sizes.emplace(weight.tensor.identity(), weight.tensor.byteSize()).second) {
                m_plan.floatBytes += weight.tensor.byteSize();
            }
        }
        for (const PlannedLayer& planned : m_plan.layers) {
            if (storesInt8(planned.treatment)) {
                const Tensor& weight = m_model.findWeight(planned.layer.weight)->tensor;
                sizes[weight.identity()] =
                    weight.count() + (weight.shape()[0] * sizeOf(DType::Float32));
            }
        }
        for (const auto& [identity, size] : sizes) {
            m_plan.compressedBytes += size;
        }
    }

private:
    const Target* targetOf(const PlannedLayer& planned) const
    {
        return findTarget(m_plan.recipe.targets, planned.layer.modulePath, planned.weightName);
    }

    const Node*
    floatReaderOf(const std::string& value,
                  const std::set<std::pair<std::string, std::string>>& integerUses) const
    {
        const Tensor& tensor = m_model.findWeight(value)->tensor;
        for (const Weight& alias : m_model.weights) {
            if (!alias.tensor.overlaps(tensor)) {
                continue;
            }
            for (const Node* reader : m_flow.readers(alias.value)) {
                if (!integerUses.contains({reader->id, alias.value})) {
                    return reader;
                }
            }
        }
        return nullptr;
    }

    const Model& m_model;
    Plan& m_plan;
    DataFlow m_flow;
};

} // namespace

bool storesInt8(Treatment treatment)
{
    return treatment == Treatment::Quantized || treatment == Treatment::Int8Table;
}

Message describe(Treatment treatment)
{
    switch (treatment) {
    case Treatment::Quantized:
        return msg("int8 static");
    case Treatment::Int8Table:
        return msg("int8 weights");
    case Treatment::Folded:
        return msg("folded");
    case Treatment::Skipped:
        return msg("skipped");
    case Treatment::NotSelected:
    case Treatment::Unchanged:
        break;
    }
    return msg("float");
}

int64_t Plan::count(Treatment treatment) const
{
    return std::ranges::count(layers, treatment, &PlannedLayer::treatment);
}

std::vector<Message> Plan::warnings() const
{
    std::map<std::string, std::pair<Message, std::vector<std::string>>> byReason;
    for (const PlannedLayer& planned : layers) {
        if (planned.treatment == Treatment::Skipped) {
            auto& [reason, paths] = byReason[planned.reason.text()];
            reason = planned.reason;
            // A bare parameter, such as a position table, is better known by its own name.
            const bool isBare = planned.layer.kind == LayerKind::Other;
            const std::string path =
                isBare ? planned.weightName : displayPath(planned.layer.modulePath);
            if (std::ranges::find(paths, path) == paths.end()) {
                paths.push_back(path);
            }
        }
    }
    std::vector<Message> result;
    result.reserve(byReason.size());
    for (const auto& [text, group] : byReason) {
        result.push_back(
            msg("Left in float, because %1: %2.").with(group.first, joinSome(group.second)));
    }
    return result;
}

Plan makePlan(const Model& model, const ModuleTree& tree, const Recipe& recipe,
              ArtifactFormat format)
{
    validateTargets(recipe.targets, tree, model);
    Plan plan{.recipe = recipe, .format = format};
    Planner planner(model, plan);
    planner.chooseTreatments();
    planner.keepSharedWeightsWhole();
    planner.chooseFolds();
    planner.place();
    planner.estimateSizes();
    return plan;
}

void requireWork(const Plan& plan)
{
    const std::vector<Target>& targets = plan.recipe.targets;
    if (plan.recipe.workflow == Workflow::None) {
        return;
    }
    if (targets.empty()) {
        throw inputError(msg("The recipe has no target, so nothing would be quantized."),
                         msg("Choose at least one module; the empty path is the whole model."));
    }
    for (const Target& target : targets) {
        Message why = msg("it holds no convolution, linear layer or embedding");
        bool works = false;
        for (const PlannedLayer& planned : plan.layers) {
            if (findTarget(targets, planned.layer.modulePath, planned.weightName) == &target) {
                works = works || storesInt8(planned.treatment);
                why = planned.treatment == Treatment::Skipped ? planned.reason : why;
            }
        }
        if (!works) {
            throw inputError(msg("The target \"%1\" has nothing to quantize: %2.")
                                 .with(displayPath(target.modulePath), why),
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
            tick.ticked = tick.ticked || planned.treatment != Treatment::NotSelected;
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
