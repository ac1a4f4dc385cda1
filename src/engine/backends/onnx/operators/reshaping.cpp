// Operators that rearrange, join or repeat values without choosing among them.

#include "engine/backends/onnx/builder.h"
#include "engine/graph/signature.h"

#include <algorithm>

namespace bitpress::lowering {
namespace {

/// A constant shape keeps a runtime's shape inference, and with it its fusions, working. So the
/// shape is computed at run time only if more than one of its sizes is dynamic.
Results reshapeTo(Builder& b, const std::function<std::string(const std::string&)>& computeShape)
{
    if (std::string joined = joinedAttention(b); !joined.empty()) {
        return joined;
    }
    std::vector<int64_t> shape;
    for (const Symbolic& size : b.resultInfo().sizes) {
        shape.push_back(size.fixed().value_or(-1));
    }
    if (b.resultInfo().dtype != b.info("self").dtype) {
        throw NoLowering("a change of type");
    }
    // A length that depends on the data may be 0, which ONNX would read as "as in the input".
    const bool mayBeEmpty = std::ranges::any_of(b.resultInfo().sizes, [&](const Symbolic& size) {
        return size.fixed() == 0 || axisOf(size, b.model()).dependsOnData;
    });
    const std::string input = b.tensor("self");
    return b.add(
        "Reshape",
        {input, std::ranges::count(shape, -1) <= 1 ? b.integers(shape) : computeShape(input)},
        mayBeEmpty ? OnnxGraph::Attributes{{"allowzero", int64_t{1}}} : OnnxGraph::Attributes());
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
    const std::vector<int64_t> all = consecutive(0, input.rank());
    std::vector<int64_t> axes = b.node().find("dim") != nullptr ? b.node().integers("dim") : all;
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
    return order.empty() ? b.tensor("self")
                         : b.add("Transpose", {b.tensor("self")}, {{"perm", order}});
}

/// The defaults serve `t` and `mT`, which take no axes.
Results transpose(Builder& b)
{
    return b.transpose(b.tensor("self"), b.info("self").rank(), b.node().integer("dim0", -2),
                       b.node().integer("dim1", -1));
}

Results reverseAxes(Builder& b)
{
    return b.add("Transpose", {b.tensor("self")});
}

Results moveAxes(Builder& b)
{
    return b.moveAxes(b.tensor("self"), b.info("self").rank(), b.node().integers("source"),
                      b.node().integers("destination"));
}

Results swapAxes(Builder& b)
{
    return b.transpose(b.tensor("self"), b.info("self").rank(), b.node().integer("axis0", 0),
                       b.node().integer("axis1", 0));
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

std::vector<std::string> broadcastTogether(Builder& b, std::vector<std::string> values)
{
    std::string widest = b.scalar(0, DType::Bool);
    for (const std::string& value : values) {
        widest = b.expandLike(widest, value);
    }
    const std::string shape = b.add("Shape", {widest});
    for (std::string& value : values) {
        value = b.add("Expand", {value, shape});
    }
    return values;
}

Results broadcastTensors(Builder& b)
{
    std::vector<std::string> values;
    for (const ValueRef& value : b.node().find("tensors")->references()) {
        values.push_back(b.nameOf(value.name));
    }
    return broadcastTogether(b, values);
}

Results meshGrid(Builder& b)
{
    std::vector<std::string> vectors = b.operands("tensors", b.resultInfo().dtype);
    const bool swapsFirstTwo = b.node().text("indexing", "ij") == "xy" && vectors.size() > 1;
    for (size_t i = 0; i < vectors.size(); ++i) {
        Shape along(vectors.size(), 1);
        along[swapsFirstTwo && i < 2 ? 1 - i : i] = -1;
        vectors[i] = b.add("Reshape", {vectors[i], b.integers(along)});
    }
    return broadcastTogether(b, vectors);
}

/// `tile` may give fewer counts than there are axes, and then means the last ones.
auto repeat(const char* argument)
{
    return [argument](Builder& b) {
        const int64_t rank = b.resultInfo().rank();
        const std::vector<int64_t> newAxes = consecutive(0, rank - b.info("self").rank());
        Argument counts = *b.node().find(argument);
        std::vector<Argument>& items = std::get<ArgumentList>(counts.value).items;
        items.insert(items.begin(), rank - items.size(), Argument{int64_t{1}});
        return b.add("Tile", {b.unsqueeze(b.tensor("self"), newAxes), b.sizes(counts)});
    };
}

Results concatenate(Builder& b)
{
    std::vector<std::string> parts;
    for (const ValueRef& value : b.node().find("tensors")->references()) {
        // PyTorch skips an empty vector, whatever the others' rank.
        if (b.source().tensors.at(value.name).rank() == b.resultInfo().rank()) {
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

Results pixelShuffle(Builder& b)
{
    if (b.info("self").rank() != 4) {
        throw NoLowering("a rank other than 4");
    }
    return b.add("DepthToSpace", {b.tensor("self")},
                 {{"blocksize", b.node().integer("upscale_factor", 1)}, {"mode", "CRD"}});
}

/// SpaceToDepth puts the position within a block before the channel, and PyTorch after it.
Results pixelUnshuffle(Builder& b)
{
    const TensorInfo& input = b.info("self");
    if (input.rank() != 4 || !input.sizes[1].fixed() || !isFloating(input.dtype)) {
        throw NoLowering("an input other than a batch of real maps with fixed channels");
    }
    const int64_t side = b.node().integer("downscale_factor", 1);
    const int64_t channels = *input.sizes[1].fixed();
    std::vector<int64_t> order(channels * side * side);
    for (int64_t i = 0; i < std::ssize(order); ++i) {
        order[i] = (i % (side * side) * channels) + (i / (side * side));
    }
    const std::string blocks = b.add("SpaceToDepth", {b.tensor("self")}, {{"blocksize", side}});
    return b.add("Gather", {blocks, b.integers(order)}, {{"axis", int64_t{1}}});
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
        {"aten.swapdims", transpose},
        {"aten.swapaxes", swapAxes},
        {"aten.numpy_T", reverseAxes},
        {"aten.movedim", moveAxes},
        {"aten.moveaxis", moveAxes},
        {"aten.expand", expand},
        {"aten.expand_as",
         [](Builder& b) { return b.expandLike(b.tensor("self"), b.tensor("other")); }},
        {"aten.broadcast_to", expand},
        {"aten.broadcast_tensors", broadcastTensors},
        {"aten.meshgrid", meshGrid},
        {"aten.repeat", repeat("repeats")},
        {"aten.tile", repeat("dims")},
        {"aten.cat", concatenate},
        {"aten.concat", concatenate},
        {"aten.stack", stack},
        {"aten.pixel_shuffle", pixelShuffle},
        {"aten.pixel_unshuffle", pixelUnshuffle},
    };
}

} // namespace bitpress::lowering
