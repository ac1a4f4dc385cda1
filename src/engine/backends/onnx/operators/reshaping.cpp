// Operators that rearrange, join, repeat or pad values without choosing among them.

#include "engine/backends/onnx/builder.h"

#include <algorithm>
#include <numeric>

namespace bitpress::lowering {
namespace {

/// A constant shape keeps a runtime's shape inference, and with it its fusions, working. So the
/// shape is computed at run time only if more than one of its sizes is dynamic.
Results reshapeTo(Builder& b, const std::function<std::string(const std::string&)>& computeShape)
{
    std::vector<int64_t> shape;
    for (const Symbolic& size : b.resultInfo().sizes) {
        shape.push_back(size.fixed().value_or(-1));
    }
    if (b.resultInfo().dtype != b.info("self").dtype) {
        throw NoLowering("a change of type");
    }
    const std::string input = b.tensor("self");
    return b.add("Reshape", {input, std::ranges::count(shape, -1) <= 1 ? b.integers(shape)
                                                                       : computeShape(input)});
}

auto reshape(const char* argument)
{
    return [argument](Builder& b) {
        return reshapeTo(b, [&](const std::string&) { return b.sizes(argument); });
    };
}

/// The input's shape, with the axes from `first` to `last` replaced by `middle`.
std::string spliceShape(Builder& b, const std::string& input, int64_t first, int64_t last,
                        const std::string& middle)
{
    return b.concat(
        {b.shapeOf(input, 0, first), middle, b.shapeOf(input, last + 1, b.info("self").rank())});
}

Results flatten(Builder& b)
{
    return reshapeTo(b, [&](const std::string& input) {
        return spliceShape(b, input, b.axis("start_dim", 0), b.axis("end_dim", -1),
                           b.integers({-1}));
    });
}

Results unflatten(Builder& b)
{
    return reshapeTo(b, [&](const std::string& input) {
        return spliceShape(b, input, b.axis("dim", 0), b.axis("dim", 0), b.sizes("sizes"));
    });
}

Results reshapeAsOther(Builder& b)
{
    return reshapeTo(b, [&](const std::string&) { return b.add("Shape", {b.tensor("other")}); });
}

Results squeeze(Builder& b)
{
    const TensorInfo& input = b.info("self");
    std::vector<int64_t> all(input.rank());
    std::iota(all.begin(), all.end(), 0);
    std::vector<int64_t> axes = b.node().integers("dim", all);
    std::erase_if(axes, [&](int64_t axis) {
        return input.rank() == 0 ||
               input.sizes.at((axis + input.rank()) % input.rank()).fixed() != 1;
    });
    return axes.empty() ? b.tensor("self") : b.add("Squeeze", {b.tensor("self"), b.integers(axes)});
}

Results permute(Builder& b)
{
    std::vector<int64_t> order = b.node().integers("dims");
    for (int64_t& axis : order) {
        axis += axis < 0 ? std::ssize(order) : 0;
    }
    return b.add("Transpose", {b.tensor("self")}, {{"perm", order}});
}

/// The defaults serve `t` and `mT`, which take no axes.
Results transpose(Builder& b)
{
    return b.transpose(b.tensor("self"), b.info("self").rank(), b.node().integer("dim0", -2),
                       b.node().integer("dim1", -1));
}

Results expand(Builder& b)
{
    // PyTorch keeps an axis's length with -1, and ONNX with 1.
    Argument sizes = *b.node().find("size");
    for (Argument& size : std::get<ArgumentList>(sizes.value).items) {
        size = size.number() == -1 ? Argument{int64_t{1}} : size;
    }
    return b.add("Expand", {b.tensor("self"), b.sizes(sizes)});
}

Results repeat(Builder& b)
{
    std::vector<int64_t> newAxes(b.resultInfo().rank() - b.info("self").rank());
    std::iota(newAxes.begin(), newAxes.end(), 0);
    return b.add("Tile", {b.unsqueeze(b.tensor("self"), newAxes), b.sizes("repeats")});
}

Results concatenate(Builder& b)
{
    std::vector<std::string> parts;
    for (const ValueRef& value : b.node().find("tensors")->references()) {
        // PyTorch skips an empty vector, whatever the others' rank.
        if (b.model().graph.tensors.at(value.name).rank() == b.resultInfo().rank()) {
            parts.push_back(b.operand({value}, b.resultInfo().dtype));
        }
    }
    return b.concat(parts, b.node().integer("dim", 0));
}

Results stack(Builder& b)
{
    const int64_t axis = b.node().integer("dim", 0);
    std::vector<std::string> parts = b.operands("tensors", b.resultInfo().dtype);
    for (std::string& part : parts) {
        part = b.unsqueeze(part, {axis});
    }
    return b.concat(parts, axis);
}

Results pad(Builder& b)
{
    // PyTorch gives (before, after) pairs from the last axis on; ONNX all starts, then all ends.
    const std::vector<Argument>& pairs = std::get<ArgumentList>(b.node().find("pad")->value).items;
    const auto rank = static_cast<size_t>(b.info("self").rank());
    ArgumentList pads{ArgumentList::Kind::SymInts, std::vector(2 * rank, Argument{int64_t{0}})};
    for (size_t i = 0; i < pairs.size(); ++i) {
        pads.items.at((i % 2 * rank) + rank - 1 - (i / 2)) = pairs[i];
    }
    const Argument* given = b.node().find("mode");
    const std::string mode = given != nullptr ? std::get<std::string>(given->value) : "constant";
    if (mode == "circular") {
        throw NoLowering("circular padding");
    }
    return b.add("Pad",
                 {b.tensor("self"), b.sizes({pads}), b.operand("value", b.resultInfo().dtype)},
                 {{"mode", mode == "replicate" ? "edge" : mode}});
}

Results pixelShuffle(Builder& b)
{
    if (b.info("self").rank() != 4) {
        throw NoLowering("a rank other than 4");
    }
    return b.add("DepthToSpace", {b.tensor("self")},
                 {{"blocksize", b.node().integer("upscale_factor", 1)}, {"mode", "CRD"}});
}

} // namespace

Lowerings reshaping()
{
    return {
        {"aten.view", reshape("size")},
        {"aten._unsafe_view", reshape("size")},
        {"aten.reshape", reshape("shape")},
        {"aten.view_as", reshapeAsOther},
        {"aten.reshape_as", reshapeAsOther},
        {"aten.flatten", flatten},
        {"aten.unflatten", unflatten},
        {"aten.squeeze", squeeze},
        {"aten.unsqueeze",
         [](Builder& b) { return b.unsqueeze(b.tensor("self"), b.node().integers("dim")); }},
        {"aten.permute", permute},
        {"aten.transpose", transpose},
        {"aten.t", transpose},
        {"aten.mT", transpose},
        {"aten.expand", expand},
        {"aten.expand_as",
         [](Builder& b) {
             return b.add("Expand", {b.tensor("self"), b.add("Shape", {b.tensor("other")})});
         }},
        {"aten.repeat", repeat},
        {"aten.cat", concatenate},
        {"aten.concat", concatenate},
        {"aten.stack", stack},
        {"aten.pad", pad},
        {"aten.constant_pad_nd", pad},
        {"aten.pixel_shuffle", pixelShuffle},
    };
}

} // namespace bitpress::lowering
