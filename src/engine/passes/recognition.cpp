#include "engine/passes/recognition.h"

#include "engine/graph/layers.h"
#include "engine/passes/rewriting.h"

namespace bitpress {
namespace {

/// What a value is the mean of, along its last axis; an empty trail if it is no such mean.
Trail beforeMean(const Trail& mean)
{
    const Trail source = mean.before({"aten.mean"});
    const bool isAlongLast = source && mean.node()->integer("keepdim", 0) == 1 &&
                             mean.node()->integers("dim") == Shape{source.info().rank() - 1};
    return isAlongLast ? source : mean.to("");
}

/// The x of x - mean(x).
Trail beforeCentring(const Trail& centred)
{
    const Trail x = centred.before({"aten.sub"});
    return x && beforeMean(centred.before({"aten.sub"}, 1)).value() == x.value() ? x
                                                                                 : centred.to("");
}

/// The epsilon, if `deviation` is sqrt(variance(x) + epsilon).
std::optional<double> epsilonIn(const Trail& deviation, const Trail& x)
{
    const Trail shifted = deviation.before({"aten.sqrt"});
    const Trail square = beforeMean(shifted.before({"aten.add"}));
    const Trail base = square.before({"aten.pow", "aten.mul"});
    const bool isSquare = base && (square.before({"aten.pow"})
                                       ? square.node()->find("exponent")->number() == 2
                                       : square.before({"aten.mul"}, 1).value() == base.value());
    return isSquare && x && beforeCentring(base).value() == x.value() && x.sizes().back().fixed()
               ? shifted.node()->find("other")->number()
               : std::nullopt;
}

void emitLayerNorm(Emitter& emitter, const Trail& x, double epsilon, const Trail& gains,
                   const Trail& offsets)
{
    const auto ifAny = [](const Trail& trail) {
        return trail ? Argument::tensor(trail.value()) : Argument();
    };
    emitter.add("aten.layer_norm.default",
                {{"input", Argument::tensor(x.value())},
                 {"normalized_shape", integerList({x.sizes().back().fixed().value_or(0)})},
                 {"weight", ifAny(gains)},
                 {"bias", ifAny(offsets)},
                 {"eps", {epsilon}}},
                x.info(), "layer_norm_of_" + x.value());
}

/// TensorFlow writes x × factors + (offsets - mean × factors), where factors = gains / deviation.
void recognizeKerasNorm(const Trail& result, Emitter& emitter)
{
    const Trail x = result.before({"aten.add"}).before({"aten.mul"});
    const Trail factors = result.before({"aten.add"}).before({"aten.mul"}, 1);
    const Trail shift = result.before({"aten.add"}, 1);
    const Trail scaledMean = shift.before({"aten.sub"}, 1);
    const Trail gains = factors.before({"aten.mul"}, 1);
    const Trail offsets = shift.before({"aten.sub"});
    const std::optional<double> epsilon =
        epsilonIn(factors.before({"aten.mul"}).before({"aten.reciprocal"}), x);
    if (epsilon && beforeMean(scaledMean.before({"aten.mul"})).value() == x.value() &&
        scaledMean.before({"aten.mul"}, 1).value() == factors.value() &&
        gains.hasSizesOf(offsets) && gains.sizes().size() == 1 &&
        gains.sizes()[0].sameAs(x.sizes().back())) {
        emitLayerNorm(emitter, x, *epsilon, gains, offsets);
    }
}

void recognizeLayerNorm(const Trail& result, Emitter& emitter, Model& /*model*/)
{
    const Trail x = beforeCentring(result.before({"aten.div", "aten.mul"}));
    const Trail deviation = result.before({"aten.div"})
                                ? result.before({"aten.div"}, 1)
                                : result.before({"aten.mul"}, 1).before({"aten.reciprocal"});
    if (const std::optional<double> epsilon = epsilonIn(deviation, x)) {
        emitLayerNorm(emitter, x, *epsilon, x.to(""), x.to(""));
    } else {
        recognizeKerasNorm(result, emitter);
    }
}

/// The stored operand as a vector along the layer's channels; empty if it is no such thing.
std::string channelVector(const Trail& operand, const Trail& layer, Model& model)
{
    const Weight* weight = model.findWeight(operand.value());
    const bool isConvolution = layer.node()->op().starts_with("aten.conv");
    const int64_t fromEnd = isConvolution ? layer.info().rank() - 1 : 1;
    if (weight == nullptr || weight->tensor.rank() < fromEnd ||
        weight->tensor.rank() > layer.info().rank() ||
        weight->tensor.shape()[weight->tensor.rank() - fromEnd] != weight->tensor.count() ||
        layer.sizes()[layer.info().rank() - fromEnd].fixed() != weight->tensor.count()) {
        return "";
    }
    const Weight stored = *weight;
    return stored.tensor.rank() == 1
               ? stored.value
               : model.addWeight(stored.name + "_flat", stored.kind,
                                 stored.tensor.reshaped({stored.tensor.count()}));
}

/// Makes the other operand of `op` the `argument` of the layer before it.
Rewrite absorbing(std::string_view op, const char* argument)
{
    return [=](const Trail& result, Emitter& emitter, Model& model) {
        for (const size_t side : {0, 1}) {
            const Trail layer = result.before({op}, side);
            const bool isNorm = layer.before({"aten.layer_norm"}) &&
                                layer.node()->integers("normalized_shape").size() == 1;
            if (layer.node() == nullptr ||
                !(isNorm || (op == "aten.add" && isMultiplying(layerKindOf(*layer.node())))) ||
                layer.node()->find(argument) != nullptr || layer.node()->find("bias") != nullptr ||
                !layer.hasOneReader()) {
                continue;
            }
            if (const std::string vector =
                    channelVector(result.before({op}, 1 - side), layer, model);
                !vector.empty()) {
                Node whole = *layer.node();
                whole.set(argument, Argument::tensor(vector));
                emitter.add(whole.target, whole.inputs, result.info(), whole.id);
                model.graph.nodes.back().moduleStack =
                    isNorm ? result.node()->moduleStack : whole.moduleStack;
                return;
            }
        }
    };
}

} // namespace

Model withLayersRecognized(Model model)
{
    for (const Rewrite& step : {Rewrite(recognizeLayerNorm), absorbing("aten.mul", "weight"),
                                absorbing("aten.add", "bias")}) {
        model = rewritten(std::move(model), step);
    }
    return withAttentionRecognized(withActivationsRecognized(std::move(model)));
}

} // namespace bitpress
