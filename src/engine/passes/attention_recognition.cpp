// softmax(scale × query × keyᵀ + mask) × value, wherever an exporter has put the scale.

#include "engine/passes/recognition.h"
#include "engine/passes/rewriting.h"

#include <algorithm>
#include <cmath>

namespace bitpress {
namespace {

/// Replacing a score by anything lower equals adding that to it.
constexpr double absorbsAnyScore = -1e30;

/// Goes back through products with a literal, which it multiplies `scale` by.
Trail beforeScaling(Trail value, double& scale)
{
    while (value.before({"aten.mul", "aten.div"}) && value.node()->find("other")->number()) {
        const double factor = value.node()->number("other", 1);
        scale *= value.node()->op() == "aten.mul" ? factor : 1 / factor;
        value = value.before({"aten.mul", "aten.div"});
    }
    return value;
}

/// NaN unless the value is one stored number.
double storedNumber(const Trail& value, const Model& model)
{
    const Weight* weight = model.findWeight(value.value());
    return weight != nullptr && weight->tensor.count() == 1
               ? weight->tensor.as(DType::Float64).values<double>()[0]
               : NAN;
}

/// PyTorch's exporters set the probabilities of a query without keys to 0, as its kernel does.
Trail beforeNanGuard(const Trail& guarded, const Model& model)
{
    const Trail plain = guarded.before({"aten.where"}, 2);
    const bool isGuard =
        plain && guarded.before({"aten.where"}).before({"aten.isnan"}).value() == plain.value() &&
        storedNumber(guarded.before({"aten.where"}, 1), model) == 0;
    return isGuard ? plain : guarded;
}

/// The product of queries and keys behind some scores; an empty trail if there is none.
Trail productBehind(const Trail& scores)
{
    double ignored = 1;
    const Trail product = beforeScaling(scores, ignored);
    return product.before({"aten.matmul"}) && product.sizes().size() == 4 ? product : scores.to("");
}

/// The keys as [batch, heads, tokens, width], from their transpose.
std::string keysFrom(const Trail& transposed, Emitter& emitter)
{
    // One exporter joins the first two axes, transposes, and parts them again.
    const Trail joined = transposed.before({"aten.reshape"});
    const Trail keys = joined.before({"aten.transpose"}).before({"aten.reshape"});
    const auto keeps = [&](int from, int to) {
        return keys.sizes()[from].sameAs(transposed.sizes()[to]);
    };
    if (keys && permutationOf(joined) == Shape{0, 2, 1} && keys.sizes().size() == 4 &&
        keeps(0, 0) && keeps(1, 1) && keeps(2, 3) && keeps(3, 2) &&
        joined.sizes()[1].sameAs(keys.sizes()[3]) && joined.sizes()[2].sameAs(keys.sizes()[2])) {
        return keys.value();
    }
    Shape order = permutationOf(transposed);
    if (order.empty()) {
        return emitPermutation(emitter, transposed.value(), {0, 1, 3, 2});
    }
    std::swap(order[2], order[3]);
    return emitPermutation(emitter, transposed.node()->valueOf("self"), order);
}

/// Scores, and how they are masked: by an added tensor, or by a number where a flag is set.
struct MaskedScores {
    Trail scores;
    Trail added;
    Trail flags;
};

MaskedScores unmasked(const Trail& masked, const Model& model)
{
    const Trail none = masked.to("");
    for (const size_t side : {0, 1}) {
        const Trail added = masked.before({"aten.add"}, 1 - side);
        if (added && productBehind(masked.before({"aten.add"}, side))) {
            return {masked.before({"aten.add"}, side), added, none};
        }
    }
    if (storedNumber(masked.before({"aten.where"}, 1), model) <= absorbsAnyScore) {
        return {masked.before({"aten.where"}, 2), masked.before({"aten.where"}, 1),
                masked.before({"aten.where"})};
    }
    return {masked, none, none};
}

Argument maskOf(const MaskedScores& masked, Emitter& emitter, const Model& model)
{
    const auto& [scores, added, flags] = masked;
    if (flags) { // without the repeats that only served to match the scores
        const Trail small = flags.through({"aten.expand"}).sizes().size() == 4
                                ? flags.through({"aten.expand"})
                                : flags;
        return Argument::tensor(emitter.add("aten.where.ScalarOther",
                                            {{"condition", Argument::tensor(small.value())},
                                             {"self", Argument::tensor(added.value())},
                                             {"other", {0.0}}},
                                            describeTensor(DType::Float32, small.sizes()),
                                            "mask_of_" + scores.value()));
    }
    const bool wasBoolean = storedNumber(added.before({"aten.where"}, 1), model) == 0 &&
                            storedNumber(added.before({"aten.where"}, 2), model) == -HUGE_VAL;
    return added ? Argument::tensor((wasBoolean ? added.before({"aten.where"}) : added).value())
                 : Argument();
}

void recognizeAttention(const Trail& result, Emitter& emitter, Model& model)
{
    const Trail weights = result.before({"aten.matmul"});
    const Trail probabilities = beforeNanGuard(weights, model);
    const Trail logits = probabilities.before({"aten.softmax"});
    const MaskedScores masked = unmasked(logits, model);
    const Trail product = productBehind(masked.scores);
    if (!product || !weights.hasOneReader() || probabilities.node()->integer("dim", 0) != 3 ||
        !logits.hasSizesOf(product) || result.info().dtype != DType::Float32 ||
        (masked.added && (masked.flags ? masked.flags : masked.added).sizes().size() < 2)) {
        return;
    }
    double scale = 1;
    beforeScaling(masked.scores, scale);
    const Trail query = beforeScaling(product.before({"aten.matmul"}), scale);
    const Trail transposed = beforeScaling(product.before({"aten.matmul"}, 1), scale);
    const Trail value = result.before({"aten.matmul"}, 1);
    const auto hasAllHeads = [&](const Trail& part) {
        return part.sizes().size() == 4 && part.sizes()[0].sameAs(product.sizes()[0]) &&
               part.sizes()[1].sameAs(product.sizes()[1]);
    };
    if (!std::ranges::all_of(std::array{query, transposed, value}, hasAllHeads) || !(scale > 0)) {
        return;
    }
    const std::string key = keysFrom(transposed, emitter);
    const Argument mask = maskOf(masked, emitter, model);
    emitter.add("aten.scaled_dot_product_attention.default",
                {{"query", Argument::tensor(query.value())},
                 {"key", Argument::tensor(key)},
                 {"value", Argument::tensor(value.value())},
                 {"attn_mask", mask},
                 {"scale", {scale}, true}},
                result.info(), "attention_of_" + query.value());
}

} // namespace

Model withAttentionRecognized(Model model)
{
    return rewritten(std::move(model), recognizeAttention);
}

} // namespace bitpress
