// Operators that rearrange, join, repeat or make values without choosing among them.

#include "engine/formats/onnx_nodes.h"
#include "engine/importers/onnx/call.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace bitpress::importing {
namespace {

Sizes sizesOf(const Numbers& numbers)
{
    Sizes sizes;
    std::ranges::transform(numbers, std::back_inserter(sizes), &Number::size);
    return sizes;
}

Ref reshape(Call& c)
{
    Numbers shape = c.numbers(1);
    for (int64_t axis = 0; axis < std::ssize(shape); ++axis) {
        if (shape[axis].size == 0 && c.integer("allowzero", 0) == 0) {
            shape[axis] = c.builder().lengthOf(c[0], axis);
        }
    }
    Sizes sizes = sizesOf(shape);
    if (const auto open = std::ranges::find(sizes, -1); open != sizes.end()) {
        *open = 1;
        *open = productOf(c[0]->shape()).floorDivided(productOf(sizes));
    }
    return sizes == c[0]->shape() ? c[0] : c.emit("aten.reshape.default", {c[0], shape}, sizes);
}

Ref flatten(Call& c)
{
    const int64_t given = c.integer("axis", 1);
    const int64_t axis = given == c[0]->rank() ? given : c[0]->axis(given);
    const std::span sizes(c[0]->shape());
    const Sizes flat{productOf(sizes.first(axis)), productOf(sizes.subspan(axis))};
    if (axis == 1 && sizes.size() > 1) {
        return c.emit("aten.flatten.using_ints", {c[0], 1}, flat);
    }
    Number rows = 1;
    for (int64_t i = 0; i < axis; ++i) {
        rows = c.builder().compute("mul", rows, c.builder().lengthOf(c[0], i));
    }
    return c.emit("aten.reshape.default", {c[0], Numbers{rows, flat[1].fixed().value_or(-1)}},
                  flat);
}

Ref squeeze(Call& c)
{
    std::set<int64_t, std::greater<>> axes;
    const Shape given = c.integers("axes", 1, {});
    for (int64_t axis = 0; axis < c[0]->rank(); ++axis) {
        if (given.empty()
                ? fixedOf(c[0]->size(axis)) == 1
                : std::ranges::count(given, axis, std::bind_front(&Value::axis, c[0])) > 0) {
            axes.insert(axis);
        }
    }
    Ref value = c[0];
    for (const int64_t axis : axes) {
        Sizes sizes = value->shape();
        sizes.erase(sizes.begin() + axis);
        value = value->size(axis) == 1 ? c.emit("aten.squeeze.dim", {value, axis}, sizes)
                                       : c.emit("aten.select.int", {value, axis, 0}, sizes);
    }
    return value;
}

Ref unsqueeze(Call& c)
{
    Shape axes = c.integers("axes", 1, {});
    std::ranges::transform(axes, axes.begin(), std::bind_front(&Value::axis, c.result()));
    std::ranges::sort(axes);
    Ref value = c[0];
    for (const int64_t axis : axes) {
        Sizes sizes = value->shape();
        require(axis <= std::ssize(sizes));
        sizes.insert(sizes.begin() + axis, 1);
        value = c.emit("aten.unsqueeze.default", {value, axis}, sizes);
    }
    return value;
}

Ref transpose(Call& c)
{
    Shape reversed(c[0]->rank());
    std::iota(reversed.rbegin(), reversed.rend(), 0);
    const Shape order = c.integers("perm", reversed);
    require(std::ranges::is_permutation(order, reversed));
    Shape moved;
    std::ranges::copy_if(order, std::back_inserter(moved),
                         [&](int64_t axis) { return order[axis] != axis; });
    if (moved.empty()) {
        return c[0];
    }
    return moved.size() == 2 ? c.emit("aten.transpose.int", {c[0], moved[1], moved[0]})
                             : c.emit("aten.permute.default", {c[0], order});
}

Ref concatenate(Call& c)
{
    const int64_t axis = c[0]->axis(c.integer("axis", 0));
    Sizes sizes = c[0]->shape();
    for (size_t i = 1; i < c.inputs().size(); ++i) {
        for (int64_t other = 0; other < std::ssize(sizes); ++other) {
            const Size& own = c[i]->size(other);
            sizes[other] = other == axis ? sizes[axis] + own : (own.fixed() ? own : sizes[other]);
        }
    }
    return c.inputs().size() == 1 ? c[0] : c.emit("aten.cat.default", {c.inputs(), axis}, sizes);
}

Refs split(Call& c)
{
    const int64_t axis = c[0]->axis(c.integer("axis", 0));
    const auto count = std::ssize(c.results());
    Numbers lengths = c.numbers("split", 1);
    GraphBuilder& builder = c.builder();
    if (lengths.empty()) { // the last part may be shorter
        const Number whole = builder.lengthOf(c[0], axis);
        const Number each =
            builder.compute("floordiv", builder.compute("add", whole, count - 1), count);
        lengths.assign(count - 1, each);
        lengths.push_back(builder.compute("sub", whole, builder.compute("mul", each, count - 1)));
    }
    require(std::ssize(lengths) == count && count > 1);
    Refs parts;
    for (const Number& length : lengths) {
        Sizes sizes = c[0]->shape();
        sizes[axis] = length.size;
        parts.push_back(formLike(c[0], sizes));
    }
    builder.add("aten.split_with_sizes.default", {c[0], lengths, axis}, parts);
    Node& node = builder.model().graph.nodes.back();
    node.outputs = {{ArgumentList{ArgumentList::Kind::Tensors, node.outputs}}};
    return parts;
}

/// Unlike PyTorch's, it also broadcasts the shape that it is given.
Ref expand(Call& c)
{
    Numbers shape = c.numbers(1);
    shape.insert(shape.begin(), std::max<int64_t>(c[0]->rank() - std::ssize(shape), 0), 1);
    Sizes sizes = sizesOf(shape);
    for (int64_t back = 1; back <= c[0]->rank(); ++back) {
        const Size& own = c[0]->size(-back);
        const size_t axis = shape.size() - back;
        if (own != 1 && (sizes[axis] == 1 || own.fixed() || own == sizes[axis])) {
            shape[axis] = -1;
            sizes[axis] = own;
        }
    }
    return sizes == c[0]->shape() ? c[0] : c.emit("aten.expand.default", {c[0], shape}, sizes);
}

Ref tile(Call& c)
{
    const Numbers repeats = c.numbers(1);
    Sizes sizes = c[0]->shape();
    require(repeats.size() == sizes.size());
    std::ranges::transform(sizes, sizesOf(repeats), sizes.begin(), std::multiplies());
    return c.emit("aten.repeat.default", {c[0], repeats}, sizes);
}

Ref filled(Call& c)
{
    const onnx::AttributeProto* given = findAttribute(c.node(), "value");
    require(given == nullptr || given->t().data_location() != onnx::TensorProto::EXTERNAL);
    const Ref fill =
        constantOf(given != nullptr ? OnnxTensor::of(given->t(), {}).read().value_or(Tensor())
                                    : Tensor(DType::Float32, {1}));
    const Call holder(c.builder(), c.node(), c.opset(), fill, {});
    return c.emit("aten.full.default", {c.numbers(0), holder.literal(0), fill->dtype()},
                  sizesOf(c.numbers(0)));
}

/// A bound may be a size that was cast to a float.
Number boundOf(Call& c, size_t input)
{
    if (!c[input]->constant || !isFloating(c[input]->dtype())) {
        return c.numbers(input).at(0);
    }
    const double bound = c.reals(input).at(0);
    require(bound == std::floor(bound) && std::abs(bound) < 1 << 24);
    return static_cast<int64_t>(bound);
}

Ref range(Call& c)
{
    const Number start = boundOf(c, 0);
    const Number end = boundOf(c, 1);
    const int64_t step = fixedOf(boundOf(c, 2).size);
    require(step > 0 && c.builder().isNonNegative(end.size - start.size));
    return c.emit("aten.arange.start_step", {start, end, step, c[0]->dtype()},
                  Sizes{(end.size - start.size + (step - 1)).floorDivided(step)});
}

Ref depthToSpace(Call& c)
{
    const int64_t block = c.integer("blocksize", 1);
    require(c.text("mode", "DCR") == "CRD" && c[0]->rank() == 4);
    return c.emit("aten.pixel_shuffle.default", {c[0], block},
                  Sizes{c[0]->size(0), c[0]->size(1).floorDivided(Size(block) * block),
                        c[0]->size(2) * block, c[0]->size(3) * block});
}

} // namespace

Converters reshaping()
{
    return {
        {"Reshape", reshape},
        {"Flatten", flatten},
        {"Squeeze", squeeze},
        {"Unsqueeze", unsqueeze},
        {"Transpose", transpose},
        {"Concat", concatenate},
        {"Split", split},
        {"Expand", expand},
        {"Tile", tile},
        {"ConstantOfShape", filled},
        {"Range", range},
        {"DepthToSpace", depthToSpace},
        {"Trilu",
         [](Call& c) {
             return c.apply(c.integer("upper", 1) != 0 ? "aten.triu.default" : "aten.tril.default",
                            {c[0], c.integers("k", 1, {0}).at(0)});
         }},
    };
}

} // namespace bitpress::importing
