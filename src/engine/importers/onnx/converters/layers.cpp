// Matrix products, norms and attention.

#include "engine/importers/onnx/call.h"

#include <algorithm>
#include <ranges>

namespace bitpress::importing {
namespace {

bool isStoredMatrix(const Ref& value)
{
    return value->constant && value->rank() == 2 && isFloating(value->dtype());
}

Ref matrixProduct(Call& c)
{
    require(isFloating(c[0]->dtype()));
    return isStoredMatrix(c[1]) ? c.emit("aten.linear.default", {c[0], transposedConstant(*c[1])})
                                : c.emit("aten.matmul.default", {c[0], c[1]});
}

Ref generalProduct(Call& c)
{
    require(isFloating(c[0]->dtype()));
    const auto oriented = [&](const Ref& matrix, bool transposes) {
        return !transposes ? matrix
                           : (isStoredMatrix(matrix) ? transposedConstant(*matrix)
                                                     : c.onnx("Transpose", {matrix}));
    };
    const auto scaled = [&](const Ref& value, const char* factor) {
        return c.real(factor, 1) == 1 ? value
                                      : c.apply("aten.mul.Tensor", {value, c.real(factor, 1)});
    };
    const Ref left = oriented(c[0], c.integer("transA", 0) != 0);
    const Ref right = oriented(c[1], c.integer("transB", 0) != 0);
    const Ref bias = c.optional(2);
    if (isStoredMatrix(right) && bias && bias->shape() == Sizes{right->size(1)} &&
        c.real("alpha", 1) == 1 && c.real("beta", 1) == 1) {
        return c.emit("aten.linear.default", {left, transposedConstant(*right), bias});
    }
    const Ref product = scaled(c.onnx("MatMul", {left, right}), "alpha");
    return bias && c.real("beta", 1) != 0 ? c.onnx("Add", {product, scaled(bias, "beta")})
                                          : product;
}

double epsilonOf(Call& c)
{
    require(c[0]->dtype() == DType::Float32);
    return c.real("epsilon", 1e-5);
}

Ref batchNorm(Call& c)
{
    require(c.integer("training_mode", 0) == 0 && c.integer("spatial", 1) == 1 &&
            c[0]->rank() >= 2 && c[0]->size(1).fixed());
    return c.apply("aten.batch_norm.default",
                   {c[0], c[1], c[2], c[3], c[4], false, 0.1, epsilonOf(c), false});
}

/// The sizes from the node's axis on, which its gains and offsets must have.
Shape normalizedShape(Call& c)
{
    const Sizes sizes(c[0]->shape().begin() + c[0]->axis(c.integer("axis", -1)),
                      c[0]->shape().end());
    require(c[1]->shape() == sizes && (!c.optional(2) || c[2]->shape() == sizes) &&
            c[1]->dtype() == c[0]->dtype());
    Shape shape;
    std::ranges::transform(sizes, std::back_inserter(shape), fixedOf);
    return shape;
}

Ref rmsNorm(Call& c)
{
    return c.apply("aten.rms_norm.default", {c[0], normalizedShape(c), c[1], epsilonOf(c)});
}

auto softmax(const char* target)
{
    return [=](Call& c) {
        // Before opset 13 it spans all the axes from `axis` on.
        const int64_t axis = c[0]->axis(c.integer("axis", c.opset() < 13 ? 1 : -1));
        require(c.opset() >= 13 || productOf(std::span(c[0]->shape()).subspan(axis + 1)) == 1);
        return c.apply(target, {c[0], axis});
    };
}

Ref einsum(Call& c)
{
    std::string equation = c.text("equation", "");
    std::erase(equation, ' ');
    require(c[0]->dtype() == DType::Float32);
    // ONNX's inference gives only the rank, so each letter's size is looked up.
    Sizes sizes = c.result()->shape();
    const size_t arrow = equation.find("->");
    if (arrow != std::string::npos && equation.find('.') == std::string::npos) {
        size_t input = 0;
        int64_t axis = 0;
        for (const char letter : equation.substr(0, arrow)) {
            if (const size_t place = equation.find(letter, arrow);
                place != std::string::npos && c[input]->size(axis) != 1) {
                sizes.at(place - arrow - 2) = c[input]->size(axis);
            }
            input += letter == ',' ? 1 : 0;
            axis = letter == ',' ? 0 : axis + 1;
        }
    }
    return c.emit("aten.einsum.default", {equation.c_str(), c.inputs()}, sizes);
}

Ref attention(Call& c)
{
    const bool isJoined = c[0]->rank() == 3;
    const auto headsOf = [&](size_t input, const char* count) {
        return isJoined ? splitHeads(c, c[input], c.integer(count, 0)) : c[input];
    };
    const Ref query = headsOf(0, "q_num_heads");
    const Ref key = headsOf(1, "kv_num_heads");
    const Ref mask = c.optional(3);
    const bool isCausal = c.integer("is_causal", 0) != 0;
    require(c.real("softcap", 0) == 0 && !(isCausal && mask) &&
            (!mask || mask->size(-1) == key->size(2)) &&
            std::ranges::all_of(c.inputs() | std::views::drop(4), std::logical_not()));
    const Ref attended = attend(c, {query, key, headsOf(2, "kv_num_heads")}, mask, isCausal);
    return isJoined ? joinHeads(c, attended) : attended;
}

} // namespace

Ref splitHeads(Call& c, const Ref& joined, int64_t heads)
{
    require(joined->rank() == 3 && heads > 0 && fixedOf(joined->size(2)) % heads == 0);
    const Ref split =
        c.onnx("Reshape", {joined, integersOf({0, 0, heads, fixedOf(joined->size(2)) / heads})});
    return c.onnx("Transpose", {split}, {{"perm", Shape{0, 2, 1, 3}}});
}

Ref joinHeads(Call& c, const Ref& split)
{
    const Ref tokensFirst = c.onnx("Transpose", {split}, {{"perm", Shape{0, 2, 1, 3}}});
    return c.onnx("Reshape",
                  {tokensFirst, integersOf({0, 0, fixedOf(split->size(1) * split->size(3))})});
}

Ref attend(Call& c, const std::array<Ref, 3>& heads, const Ref& mask, bool isCausal)
{
    const auto& [query, key, value] = heads;
    require(query->dtype() == DType::Float32 && query->rank() == 4 && query->size(3).fixed() &&
            (!mask || mask->rank() >= 2));
    const Argument scale = c.real("scale", 0) != 0 ? Argument{c.real("scale", 0)} : Argument();
    return c.builder().add(
        "aten.scaled_dot_product_attention.default",
        {query, key, value, mask, 0.0, isCausal, scale,
         fixedOf(query->size(1)) != fixedOf(key->size(1))},
        formLike(query, {query->size(0), query->size(1), query->size(2), value->size(3)}));
}

Converters layers()
{
    return {
        {"MatMul", matrixProduct},
        {"Gemm", generalProduct},
        {"Einsum", einsum},
        {"Attention", attention},
        {"Softmax", softmax("aten.softmax.int")},
        {"LogSoftmax", softmax("aten.log_softmax.int")},
        {"BatchNormalization", batchNorm},
        {"LayerNormalization",
         [](Call& c) {
             return c.apply("aten.layer_norm.default",
                            {c[0], normalizedShape(c), c[1], c.optional(2), epsilonOf(c)});
         }},
        {"RMSNormalization", rmsNorm},
        {"SimplifiedLayerNormalization", rmsNorm},
        {"InstanceNormalization",
         [](Call& c) {
             require(c[0]->size(1).fixed().has_value());
             return c.apply("aten.instance_norm.default",
                            {c[0], c[1], c[2], nullptr, nullptr, true, 0.1, epsilonOf(c), false});
         }},
        {"GroupNormalization",
         [](Call& c) {
             require(c.opset() >= 21); // before, it had one gain for each group
             return c.apply("aten.group_norm.default",
                            {c[0], c.integer("num_groups", 1), c[1], c[2], epsilonOf(c)});
         }},
    };
}

} // namespace bitpress::importing
