#include "engine/plan/treatments.h"

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/formats/ggml_blocks.h"
#include "engine/passes/stored_operands.h"
#include "engine/quantization/int4.h"
#include "engine/runtime/aliasing.h"

#include <algorithm>

namespace bitpress {
namespace {

// Norm weights and the like are too small to be worth a warning when they stay in float.
constexpr int64_t smallestNotableWeight = 16384;

/// Why a layer cannot be quantized, whatever the targets; empty if it can.
Message obstacleFor(const Layer& layer, const Model& model, const Aliasing& aliasing)
{
    if (layer.kind == LayerKind::BatchNorm) {
        return msg("it is not folded into a quantized layer");
    }
    if (layer.kind == LayerKind::Other) {
        return msg("%1 has no quantized form").with(layer.op);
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
    if (aliasing.isWritten(layer.weight) ||
        (layer.kind != LayerKind::Operand && aliasing.isWritten(layer.input))) {
        return msg("the model changes its input or weight in place");
    }
    return {};
}

Scheme withInt8Weights(Scheme scheme)
{
    if (weightFormOf(scheme) == WeightForm::Int8) {
        return scheme;
    }
    return activationsOf(scheme) == Activations::Dynamic ? Scheme::Int8Dynamic
                                                         : Scheme::Int8WeightOnly;
}

/// A layer with so few outputs is a head, such as a robot's joints, whose errors never average out.
constexpr int64_t mostRowsOfHead = 8;

bool isLstmWeight(const Layer& layer)
{
    return layer.kind == LayerKind::Operand &&
           (layer.op == "aten.lstm" || layer.op == "aten.lstm_cell");
}

void adaptScheme(PlannedLayer& planned, const Tensor& weight, const Target& target,
                 const Plan& plan)
{
    const LayerKind kind = planned.layer.kind;
    const Activations activations = activationsOf(target.scheme);
    planned.scheme = target.scheme;
    const bool hasKernel =
        activations == Activations::Static ? isMultiplying(kind) : kind == LayerKind::Linear;
    if (activations != Activations::Float && !hasKernel) {
        const bool int4 = weightFormOf(target.scheme) == WeightForm::Int4;
        if (!int4 && isLstmWeight(planned.layer) && plan.capabilities().dynamicInt8Lstm) {
            planned.scheme = Scheme::Int8Dynamic;
            return;
        }
        planned.scheme = int4 ? Scheme::Int4WeightOnly : Scheme::Int8WeightOnly;
        if (kind == LayerKind::Convolution) {
            planned.reason =
                msg("dynamic int8 convolutions are slower than float ones, unlike static ones");
        } else if (kind == LayerKind::TransposedConvolution) {
            planned.reason = msg("no runtime has an int8 transposed convolution");
        } else if (kind == LayerKind::Operand && planned.layer.op.starts_with("higher_order.")) {
            planned.reason = msg("it runs inside %1").with(planned.layer.op);
        } else if (kind == LayerKind::Operand) {
            planned.reason = msg("the runtime has no int8 kernel for %1").with(planned.layer.op);
        } // an embedding has no activations to quantize, so it needs no reason
    }
    const int64_t width = weight.count() / weight.shape()[0];
    if (weightFormOf(planned.scheme) != WeightForm::Int4) {
        return;
    }
    if (kind == LayerKind::Linear && weight.shape()[0] <= mostRowsOfHead) {
        planned.scheme = withInt8Weights(planned.scheme);
        planned.reason = msg("int4 saves next to nothing on so few outputs");
        return;
    }
    if (width % target.groupSize == 0) {
        return;
    }
    if (int4BytesInRow(width, target.groupSize) >= width + sizeOf(DType::Float32)) {
        planned.scheme = withInt8Weights(planned.scheme);
        planned.reason =
            msg("rows so short would be no smaller in groups of %1").with(target.groupSize);
    } else if (planned.reason.empty()) {
        planned.reason = msg("its rows can be padded to whole groups of %1").with(target.groupSize);
    }
}

void adaptToBlocks(PlannedLayer& planned, const Tensor& weight, Scheme wanted)
{
    planned.scheme = withBlocks(wanted);
    const int64_t width = weight.count() / weight.shape()[0];
    for (const Scheme plainer : {withShortBlocks(planned.scheme), Scheme::Float16}) {
        const BlockType* type = blockTypeOf(planned.scheme);
        if (type != nullptr && width % type->blockSize != 0) {
            planned.scheme = plainer;
            planned.reason = msg("its rows are no multiple of %1").with(type->blockSize);
        }
    }
}

/// The finer of two schemes, each of which is a block type or float16.
Scheme finerOf(Scheme first, Scheme second)
{
    return first == Scheme::Float16 || second == Scheme::Float16 ? Scheme::Float16
                                                                 : std::max(first, second);
}

/// Makes the layers that share a weight agree on its stored form, so that the file holds it once.
class Sharing {
public:
    Sharing(const Model& model, Plan& plan) : m_model(model), m_plan(plan), m_flow(model.graph) {}

    void settle()
    {
        for (bool changed = true; changed;) {
            changed = false;
            m_compressedUses.clear();
            for (const PlannedLayer& planned : m_plan.layers) {
                if (planned.treatment == Treatment::Compressed) {
                    m_compressedUses[{planned.layer.node, planned.layer.weight}] = &planned;
                }
            }
            for (PlannedLayer& planned : m_plan.layers) {
                changed = (planned.treatment == Treatment::Compressed && yieldToOthers(planned)) ||
                          changed;
            }
        }
    }

private:
    bool yieldToOthers(PlannedLayer& planned) const
    {
        const Tensor& tensor = m_model.findWeight(planned.layer.weight)->tensor;
        return std::ranges::any_of(m_model.weights.overlapping(tensor), [&](const Weight* alias) {
            return std::ranges::any_of(m_flow.readers(alias->value), [&](const Node* reader) {
                return yieldTo(*reader, alias->value, planned);
            });
        });
    }

    Scheme schemeBeside(Scheme own, Scheme other) const
    {
        const Capabilities can = m_plan.capabilities();
        if (can.blockTypes) {
            return finerOf(own, other);
        }
        if (weightFormOf(own) == weightFormOf(other)) {
            return own;
        }
        return can.int8OnlyInStaticLayers ? Scheme::Float16 : withInt8Weights(own);
    }

    bool yieldTo(const Node& reader, const std::string& weight, PlannedLayer& planned) const
    {
        const auto use = m_compressedUses.find({reader.id, weight});
        if (use == m_compressedUses.end()) {
            planned.treatment = Treatment::Skipped;
            planned.scheme = Scheme::None;
            planned.reason = msg("it shares its weight with %1, which stays in float")
                                 .with(displayPath(reader.modulePath()));
            return true;
        }
        const Scheme common = schemeBeside(planned.scheme, use->second->scheme);
        if (common == planned.scheme) {
            return false;
        }
        planned.scheme = common;
        planned.reason = msg("it shares its weight with %1, which has another scheme")
                             .with(displayPath(reader.modulePath()));
        return true;
    }

    const Model& m_model;
    Plan& m_plan;
    DataFlow m_flow;
    /// Keyed by node id and weight name.
    std::map<std::pair<std::string, std::string>, const PlannedLayer*> m_compressedUses;
};

/// The LSTM kernel takes all of a call's matrices as int8, and knows no projection.
void settleLstms(const Model& model, Plan& plan)
{
    const auto nodes = model.graph.nodesById();
    std::map<std::string, std::vector<PlannedLayer*>> calls;
    for (PlannedLayer& planned : plan.layers) {
        if (isLstmWeight(planned.layer) && planned.scheme == Scheme::Int8Dynamic) {
            calls[planned.layer.user].push_back(&planned);
        }
    }
    for (const auto& [id, matrices] : calls) {
        const Node& call = *nodes.at(id);
        const auto stored = std::ranges::count_if(call.reads(), [&](const ValueRef& value) {
            return model.graph.tensors.at(value.name).rank() == 2;
        });
        const int64_t needed =
            2 * call.integer("num_layers", 1) * (1 + call.integer("bidirectional", 0));
        const bool projects = call.op() == "aten.lstm" && stored != needed;
        if (!projects && std::ssize(matrices) == needed) {
            continue;
        }
        for (PlannedLayer* planned : matrices) {
            planned->scheme = Scheme::Int8WeightOnly;
            planned->reason = projects ? msg("the int8 kernel for LSTMs has no projection")
                                       : msg("another matrix of its LSTM has another scheme");
        }
    }
}

/// One copy of a weight serves all its layers, so they get groups together or not at all.
void chooseInt8Groups(const Model& model, Plan& plan)
{
    const int64_t group = plan.capabilities().int8InputGroup;
    std::map<Tensor::Identity, std::vector<PlannedLayer*>> uses;
    for (PlannedLayer& planned : plan.layers) {
        if (group > 0 && planned.treatment == Treatment::Compressed) {
            uses[model.findWeight(planned.layer.weight)->tensor.identity()].push_back(&planned);
        }
    }
    for (const auto& [weight, layers] : uses) {
        const auto isLinearIn = [&](Scheme scheme) {
            return std::ranges::any_of(layers, [&](const PlannedLayer* planned) {
                return planned->scheme == scheme && planned->layer.kind == LayerKind::Linear;
            });
        };
        const Shape& shape = model.findWeight(layers[0]->layer.weight)->tensor.shape();
        if (isLinearIn(Scheme::Int8Dynamic) && !isLinearIn(Scheme::Int8Static) &&
            shape[1] % group == 0) {
            std::ranges::for_each(layers, [&](PlannedLayer* use) { use->int8Group = group; });
        }
    }
}

/// The modules whose path alone does not say which of their weights is meant.
std::set<std::string> ambiguousModules(const std::vector<Layer>& layers)
{
    std::set<std::string> modules{""};
    std::map<std::string, std::string> firstWeights;
    for (const Layer& layer : layers) {
        if (layer.kind != LayerKind::Other && layer.kind != LayerKind::BatchNorm &&
            firstWeights.try_emplace(layer.modulePath, layer.weight).first->second !=
                layer.weight) {
            modules.insert(layer.modulePath);
        }
    }
    return modules;
}

const RaisedLayer* findRaised(const Recipe& recipe, const std::string& name)
{
    const auto found = std::ranges::find(recipe.raised, name, &RaisedLayer::path);
    return found == recipe.raised.end() ? nullptr : &*found;
}

void requireRaisedLayersExist(const Plan& plan)
{
    std::vector<std::string> names;
    for (const PlannedLayer& planned : plan.layers) {
        if (planned.quantizable) {
            names.push_back(planned.name);
        }
    }
    for (const RaisedLayer& raised : plan.recipe.raised) {
        if (std::ranges::find(names, raised.path) == names.end()) {
            throw inputError(
                msg("\"raised\" lists \"%1\", which is no layer that can be compressed.")
                    .with(raised.path),
                suggestion(raised.path, names, msg("Remove it from the recipe.")));
        }
    }
}

void chooseScheme(PlannedLayer& planned, const Tensor& weight, Target target, const Plan& plan)
{
    const RaisedLayer* raised = findRaised(plan.recipe, planned.name);
    target.scheme = raised != nullptr ? raised->scheme : target.scheme;
    planned.treatment =
        target.scheme == Scheme::None ? Treatment::Unchanged : Treatment::Compressed;
    if (planned.treatment == Treatment::Compressed) {
        if (plan.capabilities().blockTypes) {
            adaptToBlocks(planned, weight, target.scheme);
        } else {
            if (blockTypeOf(target.scheme) != nullptr) {
                planned.reason = msg("only GGUF has %1").with(describe(target.scheme));
                target.scheme = withoutBlocks(target.scheme);
            }
            adaptScheme(planned, weight, target, plan);
        }
        plan.backend->adapt(planned, weight, target.groupSize);
    }
    if (raised != nullptr && planned.treatment != Treatment::Skipped) {
        planned.raised = true;
        planned.reason = raised->reason.empty() ? msg("the recipe raises it") : raised->reason;
    }
}

} // namespace

void chooseTreatments(const Model& model, Plan& plan)
{
    const Aliasing aliasing(model.graph);
    std::vector<Layer> layers = findLayers(model);
    const std::set<std::string> ambiguous = ambiguousModules(layers);
    for (Layer& layer : layers) {
        const Weight* weight = model.findWeight(layer.weight);
        PlannedLayer planned{.weightName = weight != nullptr ? weight->name : "",
                             .reason = obstacleFor(layer, model, aliasing)};
        planned.quantizable = planned.reason.empty();
        const bool notable =
            (layer.kind != LayerKind::Other && layer.kind != LayerKind::BatchNorm) ||
            (weight != nullptr && weight->tensor.rank() > 1 &&
             weight->tensor.count() >= smallestNotableWeight);
        planned.name = ambiguous.contains(layer.modulePath) ? sourceNameOf(planned.weightName)
                                                            : layer.modulePath;
        planned.layer = std::move(layer);
        const Target* target = plan.targetOf(planned);
        if (target == nullptr || target->scheme == Scheme::None) {
            planned.treatment = target == nullptr ? Treatment::NotSelected : Treatment::Unchanged;
            planned.reason = {};
        } else if (planned.quantizable && weight != nullptr) {
            chooseScheme(planned, weight->tensor, *target, plan);
        } else {
            planned.treatment = notable ? Treatment::Skipped : Treatment::Unchanged;
        }
        plan.layers.push_back(std::move(planned));
    }
    requireRaisedLayersExist(plan);
    Sharing(model, plan).settle();
    settleLstms(model, plan);
    chooseInt8Groups(model, plan);
}

} // namespace bitpress
