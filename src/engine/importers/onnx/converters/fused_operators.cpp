// The operators that ONNX Runtime's optimizers fuse, taken apart again so that their layers can be
// quantized.

#include "engine/formats/onnx_nodes.h"
#include "engine/importers/onnx/call.h"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace bitpress::importing {
namespace {

Ref withBias(Call& c, const Ref& value, const Ref& bias)
{
    return bias ? c.onnx("Add", {value, bias}) : value;
}

auto biasedGelu(const char* approximation)
{
    return [=](Call& c) {
        return c.onnx("Gelu", {withBias(c, c[0], c.optional(1))}, {{"approximate", approximation}});
    };
}

Ref quickGelu(Call& c)
{
    const Ref scaled = c.apply("aten.mul.Tensor", {c[0], c.real("alpha", 1.702)});
    return c.onnx("Mul", {c[0], c.onnx("Sigmoid", {scaled})});
}

Ref normalizedLayer(Call& c, const Ref& value, const Ref& gains, const Ref& offsets)
{
    return c.onnx("LayerNormalization", {value, gains, offsets},
                  {{"epsilon", static_cast<float>(c.real("epsilon", 1e-12))}});
}

/// The bias is added first, so that it joins the layer before.
Refs skipNorm(Call& c)
{
    const bool isRms = c.node().op_type() == "SkipSimplifiedLayerNormalization";
    require(!c.gives(1) && !c.gives(2));
    const Ref sum = c.onnx("Add", {withBias(c, c[0], c.optional(isRms ? 3 : 4)), c[1]});
    const Ref normalized =
        isRms ? c.apply("aten.rms_norm.default",
                        {sum, Shape{fixedOf(sum->size(-1))}, c[2], c.real("epsilon", 1e-12)})
              : normalizedLayer(c, sum, c[2], c.optional(3));
    return {normalized, nullptr, nullptr, sum};
}

Ref placesAlong(Call& c, const Ref& value, int64_t axis)
{
    const Ref length = c.onnx("Squeeze", {integersOf({c.builder().lengthOf(value, axis)})});
    return c.onnx("Range", {scalarLike(length, 0), length, scalarLike(length, 1)});
}

/// (ids, segment ids, words, positions, segments, gains, offsets, mask, position ids)
Refs embeddings(Call& c)
{
    const Ref places = c.optional(8) ? c[8] : placesAlong(c, c[0], 1);
    Ref sum = c.onnx("Add", {c.onnx("Gather", {c[2], c[0]}), c.onnx("Gather", {c[3], places})});
    if (c.optional(1)) {
        sum = c.onnx("Add", {sum, c.onnx("Gather", {c[4], c[1]})});
    }
    const Ref mask = c.optional(7) ? c[7] : c.apply("aten.zeros_like.default", {c[0]});
    const Ref lengths = c.onnx("ReduceSum", {mask, integersOf({1})}, {{"keepdims", int64_t{0}}});
    return {normalizedLayer(c, sum, c[5], c[6]), lengths, sum};
}

/// What is added to the scores, from a mask of [batch, keys] or of each text's length.
Ref scoreBias(Call& c, const Ref& key, Ref mask, const Ref& bias)
{
    if (!mask) {
        return bias;
    }
    if (mask->rank() == 1) {
        require(mask->size(0) == key->size(0));
        const Ref lengths = c.onnx("Cast", {mask}, {{"to", int64_t{onnx::TensorProto::INT64}}});
        mask = c.onnx("Less",
                      {placesAlong(c, key, 2), c.onnx("Unsqueeze", {lengths, integersOf({1})})});
    } else {
        mask = c.onnx("Greater", {mask, scalarLike(mask, 0)});
    }
    require(mask->rank() <= 3);
    const Ref spread =
        c.onnx("Unsqueeze", {mask, mask->rank() == 2 ? integersOf({1, 2}) : integersOf({1})});
    return withBias(c,
                    c.onnx("Where", {spread, scalarLike(key, 0),
                                     scalarLike(key, c.real("mask_filter_value", -10000))}),
                    bias);
}

/// The columns of a stored matrix or bias that belong to the query, the key or the value.
Ref thirdOf(Call& c, const Ref& stored, int64_t which, const Shape& widths, const std::string& role)
{
    if (!stored) {
        return nullptr;
    }
    const Ref columns = stored->rank() == 2 ? transposedConstant(*stored) : stored;
    if (!columns->constant || widths.size() != 3 || std::ranges::min(widths) <= 0) {
        throw NoForm();
    }
    const int64_t first = std::accumulate(widths.begin(), widths.begin() + which, int64_t{0});
    const Ref part = constantOf(columns->constant->rows(first, widths.at(which)).clone());
    c.builder().tensorOf(*part, std::array{"query_", "key_", "value_"}.at(which) + role);
    return part;
}

Ref attendJoined(Call& c, const std::array<Ref, 3>& joined, const Ref& mask, const Ref& bias)
{
    std::array<Ref, 3> heads;
    std::ranges::transform(joined, heads.begin(), [&](const Ref& value) {
        return splitHeads(c, value, c.integer("num_heads", 0));
    });
    const bool isCausal = c.integer("unidirectional", 0) != 0;
    require(!isCausal || (!mask && !bias && heads[0]->size(2) == heads[1]->size(2)));
    return joinHeads(c, attend(c, heads, scoreBias(c, heads[1], mask, bias), isCausal));
}

/// (input, weights, bias, mask, past, bias of the scores)
Ref selfAttention(Call& c)
{
    require(!c.optional(4) && c.integer("do_rotary", 0) == 0);
    const Shape widths = c.integers("qkv_hidden_sizes", Shape(3, fixedOf(c[1]->size(1)) / 3));
    std::array<Ref, 3> joined;
    for (const int64_t which : {0, 1, 2}) {
        const Ref weight = thirdOf(c, c[1], which, widths, "weight");
        joined.at(which) = c.builder().add(
            "aten.linear.default", {c[0], weight, thirdOf(c, c.optional(2), which, widths, "bias")},
            formLike(c[0], {c[0]->size(0), c[0]->size(1), widths[which]}));
    }
    return attendJoined(c, joined, c.optional(3), c.optional(5));
}

/// (query, key, value, bias, mask, bias of the scores, past…)
Ref multiHeadAttention(Call& c)
{
    require(std::ranges::all_of(c.inputs() | std::views::drop(6), std::logical_not()));
    const Shape widths{fixedOf(c[0]->size(2)), fixedOf(c[1]->size(2)), fixedOf(c[2]->size(2))};
    std::array<Ref, 3> joined;
    for (const int64_t which : {0, 1, 2}) {
        joined.at(which) = withBias(c, c[which], thirdOf(c, c.optional(3), which, widths, "bias"));
    }
    return attendJoined(c, joined, c.optional(4), c.optional(5));
}

/// `settings` are the activation's alpha and beta, or the bounds of a Clip.
Ref activated(Call& c, const Ref& value, const std::vector<float>& settings)
{
    const std::string type = c.text("activation", "");
    if (type == "Clip") {
        return c.onnx(
            type, {value, scalarLike(value, settings.at(0)), scalarLike(value, settings.at(1))});
    }
    Attributes attributes;
    for (size_t i = 0; i < settings.size(); ++i) {
        attributes[std::array{"alpha", "beta"}.at(i)] = settings[i];
    }
    return type.empty() ? value : c.onnx(type, {value}, attributes);
}

Ref fusedConvolution(Call& c)
{
    const onnx::AttributeProto* given = findAttribute(c.node(), "activation_params");
    return activated(c, withBias(c, c.as("Conv", 3), c.optional(3)),
                     given != nullptr ? std::vector(given->floats().begin(), given->floats().end())
                                      : std::vector<float>());
}

Ref fusedGemm(Call& c)
{
    require(!c.has("activation_gamma"));
    std::vector<float> settings;
    for (const char* name : {"activation_alpha", "activation_beta"}) {
        if (c.has(name)) {
            settings.push_back(static_cast<float>(c.real(name, 0)));
        }
    }
    return activated(c, c.as("Gemm", 3), settings);
}

Ref fusedProduct(Call& c)
{
    require(c.integer("transBatchA", 0) == 0 && c.integer("transBatchB", 0) == 0);
    const auto oriented = [&](const Ref& value, const char* flag) {
        if (c.integer(flag, 0) == 0 || value->rank() < 2) {
            return value;
        }
        Shape order(value->rank());
        std::iota(order.begin(), order.end(), 0);
        std::swap(order.back(), order[order.size() - 2]);
        return value->constant && value->rank() == 2
                   ? transposedConstant(*value)
                   : c.onnx("Transpose", {value}, {{"perm", order}});
    };
    const Ref product = c.onnx("MatMul", {oriented(c[0], "transA"), oriented(c[1], "transB")});
    return c.real("alpha", 1) == 1 ? product
                                   : c.apply("aten.mul.Tensor", {product, c.real("alpha", 1)});
}

} // namespace

Converters fusedOperators()
{
    return {
        {"runtime.Gelu", biasedGelu("none")},
        {"runtime.BiasGelu", biasedGelu("none")},
        {"runtime.FastGelu", biasedGelu("tanh")},
        {"runtime.QuickGelu", quickGelu},
        {"runtime.SkipLayerNormalization", skipNorm},
        {"runtime.SkipSimplifiedLayerNormalization", skipNorm},
        {"runtime.EmbedLayerNormalization", embeddings},
        {"runtime.Attention", selfAttention},
        {"runtime.MultiHeadAttention", multiHeadAttention},
        {"runtime.FusedConv", fusedConvolution},
        {"runtime.FusedGemm", fusedGemm},
        {"runtime.FusedMatMul", fusedProduct},
    };
}

} // namespace bitpress::importing
