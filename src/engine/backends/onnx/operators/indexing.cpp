// Slices, splits and look-ups.

#include "engine/backends/onnx/builder.h"

#include <algorithm>

namespace bitpress::lowering {
namespace {

Results narrow(Builder& b)
{
    const int64_t axis = b.axis("dim", 0);
    const std::string tail =
        b.slice(b.tensor("self"), axis, b.sizes("start"), b.integers({toTheEnd}));
    return b.slice(tail, axis, b.integers({0}), b.sizes("length"));
}

Results gatherAlongAxis(Builder& b)
{
    return b.add("Gather", {b.tensor("self"), b.operand("index", DType::Int64)},
                 {{"axis", b.axis("dim", 0)}});
}

Results gatherElements(Builder& b)
{
    return b.add("GatherElements", {b.tensor("self"), b.tensor("index")},
                 {{"axis", b.axis("dim", 0)}});
}

/// All parts but the last are equally long.
Results evenParts(Builder& b, int64_t axis)
{
    const std::string self = b.tensor("self");
    const int64_t chunks = b.node().integer("chunks", 0);
    const std::string length =
        chunks == 0
            ? b.sizes("split_size")
            : b.add("Div",
                    {b.add("Add", {b.shapeOf(self, axis, axis + 1), b.integers({chunks - 1})}),
                     b.integers({chunks})});
    std::vector<std::string> parts;
    for (int64_t i = 0; i < std::ssize(b.node().results()); ++i) {
        parts.push_back(b.slice(self, axis, b.add("Mul", {length, b.integers({i})}),
                                b.add("Mul", {length, b.integers({i + 1})})));
    }
    return parts;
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
        return evenParts(b, axis);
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
        value = b.concat({b.slice(value, axis, cut, b.integers({toTheEnd})),
                          b.slice(value, axis, b.integers({0}), cut)},
                         axis);
    }
    return value;
}

Results flip(Builder& b)
{
    std::string value = b.tensor("self");
    for (const int64_t axis : b.node().integers("dims")) {
        value = b.slice(value, axis, b.integers({-1}), b.integers({-toTheEnd}), b.integers({-1}));
    }
    return value;
}

/// The positions of the true or non-zero values: [axes, count].
std::string nonzeroPositions(Builder& b, const Argument& argument)
{
    if (b.source().tensors.at(argument.references().at(0).name).rank() == 0) {
        const std::string count =
            b.unsqueeze(b.cast(b.operand(argument, DType::Bool), DType::Bool, DType::Int64), {0});
        return b.add("Expand", {b.integer(0), b.concat({b.integers({0}), count})});
    }
    return b.add("NonZero", {b.operand(argument, DType::Bool)});
}

Results nonzeroByAxis(Builder& b)
{
    const std::string positions = nonzeroPositions(b, b.node().inputs.at(0).argument);
    std::vector<std::string> rows;
    for (int64_t axis = 0; axis < std::ssize(b.node().results()); ++axis) {
        rows.push_back(b.add("Gather", {positions, b.integer(axis)}));
    }
    return rows;
}

Results maskedSelect(Builder& b)
{
    const auto broadcast = [&](const char* argument, const char* other) {
        return b.flatten(b.expandLike(b.tensor(argument), b.tensor(other)));
    };
    return b.add("Compress", {broadcast("self", "mask"), broadcast("mask", "self")},
                 {{"axis", int64_t{0}}});
}

/// Looks each class up first, so that one out of range is an error, as it is in PyTorch.
Results oneHot(Builder& b)
{
    if (b.node().find("num_classes") == nullptr || b.node().find("num_classes")->number() == -1) {
        throw NoLowering("no number of classes");
    }
    const std::string count = b.operand("num_classes", DType::Int64);
    const std::string classes = b.range(count);
    const std::string given = b.tensor("self");
    const std::string isNegative = b.add("Less", {given, b.integer(0)});
    const std::string checked =
        b.add("Gather", {classes, b.add("Where", {isNegative, count, given})});
    return b.cast(b.add("Equal", {b.unsqueeze(checked, {-1}), classes}), DType::Bool, DType::Int64);
}

/// Repeats each element the same number of times, in the flattened input if there is no axis.
Results repeatEach(Builder& b)
{
    const bool isFlat = b.node().find("dim") == nullptr || b.info("self").rank() == 0;
    const int64_t axis = isFlat ? 0 : b.axis("dim", 0);
    const std::string value = isFlat ? b.flatten(b.tensor("self")) : b.tensor("self");
    const std::string times = b.operand("repeats", DType::Int64);
    const std::string steps = b.range(b.add("Mul", {b.lengthOf(value, axis), times}));
    return b.add("Gather", {value, b.add("Div", {steps, times})}, {{"axis", axis}});
}

/// Repeats each position along the axis as often as "repeats" says.
Results repeatByCounts(Builder& b)
{
    const bool isFlat = b.node().find("dim") == nullptr;
    const bool takesValues = b.node().find("self") != nullptr;
    const int64_t axis = isFlat ? 0 : b.axis("dim", 0);
    std::string value = b.tensor(takesValues ? "self" : "repeats");
    value = isFlat ? b.flatten(value) : value;
    const std::string counts =
        b.add("Expand", {b.operand("repeats", DType::Int64), b.shapeOf(value, axis, axis + 1)});
    // A result's position in the input is the number of runs that end at or before it.
    const std::string ends = b.add("CumSum", {counts, b.integer(0)});
    const std::string room = b.add("Add", {b.add("ReduceSum", {counts}), b.integer(1)});
    const std::string marks = scattered(b, b.add("Expand", {b.integer(0), room}), 0, ends,
                                        b.expandLike(b.integer(1), ends), "add");
    const std::string places =
        b.slice(b.add("CumSum", {marks, b.integer(0)}), 0, b.integers({0}), b.integers({-1}));
    return takesValues ? b.add("Gather", {value, places}, {{"axis", axis}})
                       : b.cast(places, DType::Int64, b.resultInfo().dtype);
}

auto triangle(int64_t upper)
{
    return [upper](Builder& b) {
        return b.add("Trilu", {b.tensor("self"), b.operand("diagonal", DType::Int64)},
                     {{"upper", upper}});
    };
}

} // namespace

std::string sliceByArguments(Builder& b, const std::string& value, int64_t axis)
{
    const auto bound = [&](const char* argument, int64_t fallback) {
        return b.node().find(argument) != nullptr ? b.sizes(argument) : b.integers({fallback});
    };
    return b.slice(value, axis, bound("start", 0), bound("end", toTheEnd), bound("step", 1));
}

std::string indexedByArguments(Builder& b, const std::string& value)
{
    std::vector<std::string> indices;
    std::vector<int64_t> axes;
    int64_t axis = 0;
    int64_t indexRank = 0;
    for (const Argument& item : std::get<ArgumentList>(b.node().find("indices")->value).items) {
        if (item.as<ValueRef>() == nullptr) {
            ++axis;
            continue;
        }
        const TensorInfo& info = b.source().tensors.at(item.as<ValueRef>()->name);
        const bool isMask = info.dtype == DType::Bool || info.dtype == DType::UInt8;
        if (isMask && info.rank() == 0) {
            throw NoLowering("a mask without axes");
        }
        // A mask stands for one vector of indices on each axis that it covers.
        const std::string positions = isMask ? nonzeroPositions(b, item) : "";
        for (int64_t row = 0; row < (isMask ? info.rank() : 1); ++row) {
            indices.push_back(isMask ? b.add("Gather", {positions, b.integer(row)})
                                     : b.operand(item, DType::Int64));
            axes.push_back(axis++);
        }
        indexRank = std::max(indexRank, isMask ? 1 : info.rank());
    }
    if (indices.size() == 1) {
        return b.add("Gather", {value, indices[0]}, {{"axis", axes[0]}});
    }
    const std::string shape = b.add("Shape", {b.add("Max", indices)}); // the broadcast shape
    for (std::string& along : indices) {
        along = b.unsqueeze(b.add("Expand", {along, shape}), {-1});
    }
    const int64_t rank = b.info("self").rank();
    const int64_t count = std::ssize(axes);
    const std::string found = b.add(
        "GatherND", {b.moveAxes(value, rank, axes, consecutive(0, count)), b.concat(indices, -1)});
    // The indices' axes take the place of the indexed ones if those are adjacent, else come first.
    const int64_t place = axes == consecutive(axes.at(0), count) ? axes[0] : 0;
    return b.moveAxes(found, rank - count + indexRank, consecutive(0, indexRank),
                      consecutive(place, indexRank));
}

std::string diagonalByArguments(Builder& b, const std::string& whole)
{
    const int64_t rank = b.info("self").rank();
    const int64_t offset = b.node().integer("offset", 0);
    std::string value = b.moveAxes(whole, rank, {b.axis("dim1", 0), b.axis("dim2", 1)}, {0, 1});
    value =
        b.slice(value, offset < 0 ? 0 : 1, b.integers({std::abs(offset)}), b.integers({toTheEnd}));
    const std::string steps =
        b.unsqueeze(b.range(b.add("Min", {b.lengthOf(value, 0), b.lengthOf(value, 1)})), {1});
    return b.moveAxes(b.add("GatherND", {value, b.concat({steps, steps}, 1)}), rank - 1, {0}, {-1});
}

Lowerings indexing()
{
    return {
        {"aten.slice",
         [](Builder& b) { return sliceByArguments(b, b.tensor("self"), b.axis("dim", 0)); }},
        {"aten.narrow", narrow},
        {"aten.select", gatherAlongAxis},
        {"aten.index_select", gatherAlongAxis},
        {"aten.embedding",
         [](Builder& b) { return b.add("Gather", {b.tensor("weight"), b.tensor("indices")}); }},
        {"aten.gather", gatherElements},
        {"aten.index", [](Builder& b) { return indexedByArguments(b, b.tensor("self")); }},
        {"aten.nonzero",
         [](Builder& b) {
             return b.transpose(nonzeroPositions(b, *b.node().find("self")), 2, 0, 1);
         }},
        {"aten.masked_select", maskedSelect},
        {"aten.diagonal", [](Builder& b) { return diagonalByArguments(b, b.tensor("self")); }},
        {"aten.one_hot", oneHot},
        {"aten.repeat_interleave.self_int", repeatEach},
        {"aten.repeat_interleave", repeatByCounts},
        {"aten.where.default", nonzeroByAxis},
        {"aten.nonzero_numpy", nonzeroByAxis},
        {"aten.split", split},
        {"aten.split_with_sizes", split},
        {"aten.chunk", split},
        {"aten.unbind", unbind},
        {"aten.roll", roll},
        {"aten.flip", flip},
        {"aten.triu", triangle(1)},
        {"aten.tril", triangle(0)},
    };
}

} // namespace bitpress::lowering
