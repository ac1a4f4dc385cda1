// Slices, splits and look-ups.

#include "engine/backends/onnx/builder.h"

#include <algorithm>
#include <limits>

namespace bitpress::lowering {
namespace {

constexpr int64_t toTheEnd = std::numeric_limits<int64_t>::max();

std::string sliceOf(Builder& b, const std::string& value, int64_t axis, const std::string& start,
                    const std::string& end, const std::string& step = {})
{
    return b.add("Slice", {value, start, end, b.integers({axis}), step});
}

Results slice(Builder& b)
{
    const auto bound = [&](const char* argument, int64_t fallback) {
        return b.node().find(argument) != nullptr ? b.sizes(argument) : b.integers({fallback});
    };
    return sliceOf(b, b.tensor("self"), b.axis("dim", 0), bound("start", 0), bound("end", toTheEnd),
                   bound("step", 1));
}

Results narrow(Builder& b)
{
    const int64_t axis = b.axis("dim", 0);
    const std::string tail =
        sliceOf(b, b.tensor("self"), axis, b.sizes("start"), b.integers({toTheEnd}));
    return sliceOf(b, tail, axis, b.integers({0}), b.sizes("length"));
}

Results gatherAlongAxis(Builder& b)
{
    return b.add("Gather", {b.tensor("self"), b.operand("index", DType::Int64)},
                 {{"axis", b.axis("dim", 0)}});
}

/// index_select keeps the axis even for a scalar index, which Gather would drop.
Results selectIndices(Builder& b)
{
    const std::string indices = b.operand("index", DType::Int64);
    return b.add(
        "Gather",
        {b.tensor("self"), b.info("index").rank() == 0 ? b.unsqueeze(indices, {0}) : indices},
        {{"axis", b.axis("dim", 0)}});
}

Results gatherElements(Builder& b)
{
    return b.add("GatherElements", {b.tensor("self"), b.tensor("index")},
                 {{"axis", b.axis("dim", 0)}});
}

/// Serves chunks and splits alike, since the results' shapes say where the cuts are.
Results split(Builder& b)
{
    const int64_t axis = b.axis("dim", 0);
    std::vector<int64_t> lengths;
    for (size_t i = 0; i < b.node().results().size(); ++i) {
        lengths.push_back(b.resultInfo(i).sizes.at(axis).fixed().value_or(-1));
    }
    const bool dynamic = std::ranges::min(lengths) < 0;
    if (dynamic && b.node().find("split_sizes") == nullptr) {
        throw NoLowering("parts of dynamic size");
    }
    return b.addWithOutputs(
        lengths.size(), "Split",
        {b.tensor("self"), dynamic ? b.sizes("split_sizes") : b.integers(lengths)},
        {{"axis", axis}});
}

Results unbind(Builder& b)
{
    const int64_t axis = b.axis("dim", 0);
    std::vector<std::string> parts =
        b.addWithOutputs(b.node().results().size(), "Split", {b.tensor("self")}, {{"axis", axis}});
    for (std::string& part : parts) {
        part = b.add("Squeeze", {part, b.integers({axis})});
    }
    return parts;
}

Results roll(Builder& b)
{
    const std::vector<int64_t> shifts = b.node().integers("shifts");
    const std::vector<int64_t> axes = b.node().integers("dims");
    if (axes.size() != shifts.size()) {
        throw NoLowering("no axes");
    }
    std::string value = b.tensor("self");
    for (size_t i = 0; i < axes.size(); ++i) {
        const int64_t axis = (axes[i] + b.info("self").rank()) % b.info("self").rank();
        const std::optional<int64_t> length = b.info("self").sizes[axis].fixed();
        const std::string cut =
            length ? b.integers({((-shifts[i] % *length) + *length) % *length})
                   : b.add("Mod", {b.integers({-shifts[i]}), b.shapeOf(value, axis, axis + 1)});
        value = b.concat({sliceOf(b, value, axis, cut, b.integers({toTheEnd})),
                          sliceOf(b, value, axis, b.integers({0}), cut)},
                         axis);
    }
    return value;
}

Results flip(Builder& b)
{
    std::string value = b.tensor("self");
    for (const int64_t axis : b.node().integers("dims")) {
        value =
            sliceOf(b, value, axis, b.integers({-1}), b.integers({-toTheEnd}), b.integers({-1}));
    }
    return value;
}

/// x[indices]: one tensor of indices on any axis, or several on the first axes.
Results index(Builder& b)
{
    const std::vector<Argument>& items =
        std::get<ArgumentList>(b.node().find("indices")->value).items;
    std::vector<std::string> indices;
    int64_t lastAxis = 0;
    for (int64_t axis = 0; axis < std::ssize(items); ++axis) {
        if (const auto* value = items[axis].as<ValueRef>()) {
            if (b.model().graph.tensors.at(value->name).dtype == DType::Bool) {
                throw NoLowering("a mask as index");
            }
            indices.push_back(b.operand(items[axis], DType::Int64));
            lastAxis = axis;
        }
    }
    if (indices.size() == 1) {
        return b.add("Gather", {b.tensor("self"), indices[0]}, {{"axis", lastAxis}});
    }
    if (lastAxis + 1 != std::ssize(indices)) {
        throw NoLowering("indices on axes that are not the first");
    }
    const std::string shape = b.add("Shape", {b.add("Max", indices)}); // the broadcast shape
    for (std::string& along : indices) {
        along = b.unsqueeze(b.add("Expand", {along, shape}), {-1});
    }
    return b.add("GatherND", {b.tensor("self"), b.concat(indices, -1)});
}

Results largestOrSmallest(Builder& b)
{
    return b.addWithOutputs(
        2, "TopK", {b.tensor("self"), b.sizes("k")},
        {{"axis", b.axis("dim", -1)}, {"largest", b.node().integer("largest", 1)}});
}

auto triangle(int64_t upper)
{
    return [upper](Builder& b) {
        return b.add("Trilu", {b.tensor("self"), b.operand("diagonal", DType::Int64)},
                     {{"upper", upper}});
    };
}

} // namespace

Lowerings indexing()
{
    return {
        {"aten.slice", slice},
        {"aten.narrow", narrow},
        {"aten.select", gatherAlongAxis},
        {"aten.index_select", selectIndices},
        {"aten.embedding",
         [](Builder& b) { return b.add("Gather", {b.tensor("weight"), b.tensor("indices")}); }},
        {"aten.gather", gatherElements},
        {"aten.index", index},
        {"aten.split", split},
        {"aten.split_with_sizes", split},
        {"aten.chunk", split},
        {"aten.unbind", unbind},
        {"aten.topk", largestOrSmallest},
        {"aten.roll", roll},
        {"aten.flip", flip},
        {"aten.triu", triangle(1)},
        {"aten.tril", triangle(0)},
    };
}

} // namespace bitpress::lowering
