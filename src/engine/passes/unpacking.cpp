#include "engine/passes/unpacking.h"

#include "engine/graph/qdq.h"

namespace bitpress {
namespace {

Shape shapeOf(const TensorInfo& info)
{
    Shape shape;
    for (const Symbolic& size : info.sizes) {
        shape.push_back(size.fixed().value());
    }
    return shape;
}

std::string reshaped(Emitter& e, const std::string& value, const Shape& shape)
{
    TensorInfo info = floatsEnding({}, 0, shape);
    info.dtype = e.info(value).dtype;
    return e.apply("aten.reshape.default", value, {{"shape", integerList(shape)}}, info);
}

std::string asFloat(Emitter& e, const std::string& value)
{
    return e.apply("aten._to_copy.default", value, {{"dtype", {DType::Float32}, true}},
                   floatsEnding(e.info(value), 0, {}));
}

std::string joinLastAxes(Emitter& e, const std::string& value, int64_t length)
{
    return e.apply("aten.flatten.using_ints", value, {{"start_dim", {int64_t{-2}}}},
                   floatsEnding(e.info(value), 2, {length}));
}

/// Applies a binary operator to […, width] and one operand for each of its groups, […, groups].
std::string byGroup(Emitter& e, const char* target, std::string values, const std::string& operands)
{
    const int64_t width = e.info(values).sizes.back().fixed().value();
    const int64_t groups = e.info(operands).sizes.back().fixed().value();
    const Shape grouped{groups, width / groups};
    values = e.apply("aten.unflatten.int", values,
                     {{"dim", {int64_t{-1}}}, {"sizes", integerList(grouped)}},
                     floatsEnding(e.info(values), 1, grouped));
    const std::string other = e.apply("aten.unsqueeze.default", operands, {{"dim", {int64_t{-1}}}},
                                      floatsEnding(e.info(operands), 0, {1}));
    return joinLastAxes(e, e.apply(target, values, {{"other", Argument::tensor(other)}}), width);
}

std::string firstColumns(Emitter& e, const std::string& values, int64_t width)
{
    return e.info(values).sizes.back().fixed() == width
               ? values
               : e.apply("aten.slice.Tensor", values,
                         {{"dim", {int64_t{-1}}}, {"start", {int64_t{0}}}, {"end", {width}}},
                         floatsEnding(e.info(values), 1, {width}));
}

/// Splits each byte along the last axis into its two codes, as floats.
std::string splitBytes(Emitter& e, const std::string& codes)
{
    const int64_t pairs = e.info(codes).sizes.back().fixed().value();
    const std::string bytes = asFloat(e, codes);
    const std::string high =
        e.apply("aten.floor.default", e.apply("aten.mul.Tensor", bytes, {{"other", {1.0 / 16}}}));
    const std::string low =
        e.apply("aten.sub.Tensor", bytes,
                {{"other", Argument::tensor(high)}, {"alpha", {int64_t{16}}, true}});
    const ArgumentList halves{ArgumentList::Kind::Tensors,
                              {Argument::tensor(low), Argument::tensor(high)}};
    const std::string values =
        e.add("aten.stack.default", {{"tensors", {halves}}, {"dim", {int64_t{-1}}}},
              floatsEnding(e.info(bytes), 0, {2}), bytes + "_halves");
    return joinLastAxes(e, values, 2 * pairs);
}

/// Dequantizes packed bytes […, groups × group size / 2] with scales […, groups] to […, width].
/// `zeroPoints` may be empty.
std::string unpackInt4(Emitter& e, const std::string& codes, const std::string& scales,
                       const std::string& zeroPoints, int64_t width)
{
    const int64_t groups = e.info(scales).sizes.back().fixed().value();
    std::string values = splitBytes(e, codes);
    values = zeroPoints.empty() ? e.apply("aten.sub.Tensor", values, {{"other", {qdq::int4Offset}}})
                                : byGroup(e, "aten.sub.Tensor", values,
                                          firstColumns(e, splitBytes(e, zeroPoints), groups));
    return firstColumns(e, byGroup(e, "aten.mul.Tensor", values, scales), width);
}

// ONNX Runtime holds every intermediate value of every weight while it folds them on loading. So a
// convolution's weight is unpacked with as few full-size floats as standard operators allow.

/// Dequantizes bytes [filters, groups, group size / 2] to [filters, groups, group size / 2, 2].
std::string unpackInt4Filters(Emitter& e, const Node& node)
{
    const Shape stored = shapeOf(e.info(node.valueOf("codes")));
    const Shape perGroup{stored[0], stored[1], 1, 1};
    const std::string bytes =
        reshaped(e, node.valueOf("codes"), {stored[0], stored[1], stored[2], 1});
    const ArgumentList halves{
        ArgumentList::Kind::Tensors,
        {Argument::tensor(e.apply("aten.remainder.Scalar", bytes, {{"other", {int64_t{16}}}})),
         Argument::tensor(
             e.apply("aten.bitwise_right_shift.Tensor_Scalar", bytes, {{"other", {int64_t{4}}}}))}};
    TensorInfo pairs = floatsEnding(e.info(bytes), 1, {2});
    pairs.dtype = DType::UInt8;
    const std::string codes =
        asFloat(e, e.add("aten.cat.default", {{"tensors", {halves}}, {"dim", {int64_t{-1}}}}, pairs,
                         bytes + "_halves"));
    Argument zero{qdq::int4Offset};
    if (const std::string packed = node.valueOf("zero_points"); !packed.empty()) {
        zero = Argument::tensor(
            reshaped(e, firstColumns(e, splitBytes(e, packed), stored[1]), perGroup));
    }
    const std::string steps = e.apply("aten.sub.Tensor", codes, {{"other", zero}});
    return e.apply("aten.mul.Tensor", steps,
                   {{"other", Argument::tensor(reshaped(e, node.valueOf("scales"), perGroup))}});
}

/// False if the weight is no convolution's, or has a form that only `unpack` handles.
bool unpackFilters(Emitter& e, const Node& node)
{
    const Shape size = node.integers("size");
    const TensorInfo codes = e.info(node.valueOf("codes"));
    if (size.size() < 3 || node.find("column_scales") != nullptr) {
        return false;
    }
    if (codes.dtype == DType::UInt8) {
        if (!qdq::isInt4(codes.dtype, e.info(node.valueOf("scales")).dtype) ||
            2 * countOf(shapeOf(codes)) != countOf(size)) {
            return false;
        }
        reshaped(e, unpackInt4Filters(e, node), size);
        return true;
    }
    const std::string values = asFloat(e, node.valueOf("codes"));
    if (codes.dtype == DType::Int8) {
        Shape perFilter(size.size(), 1);
        perFilter[0] = size[0];
        e.apply("aten.mul.Tensor", values,
                {{"other", Argument::tensor(reshaped(e, node.valueOf("scales"), perFilter))}});
    }
    return true;
}

std::string unpack(Emitter& e, const Node& node, const Node* lookUp)
{
    const Shape size = node.integers("size");
    const int64_t width = countOf(size) / size[0];
    const auto rowsOf = [&](const std::string& stored) {
        std::string table =
            reshaped(e, stored, {size[0], countOf(shapeOf(e.info(stored))) / size[0]});
        if (lookUp == nullptr) {
            return table;
        }
        TensorInfo info =
            floatsEnding(e.info(lookUp->valueOf("indices")), 0, {shapeOf(e.info(table))[1]});
        info.dtype = e.info(table).dtype;
        return e.add("aten.embedding.default",
                     {{"weight", Argument::tensor(table)}, {"indices", *lookUp->find("indices")}},
                     info, lookUp->id + "_rows");
    };
    const std::string codes = rowsOf(node.valueOf("codes"));
    const DType form = e.info(codes).dtype;
    const bool isInt4 =
        form != DType::Float16 && qdq::isInt4(form, e.info(node.valueOf("scales")).dtype);
    const std::string zeroPoints =
        node.find("zero_points") != nullptr ? rowsOf(node.valueOf("zero_points")) : "";
    std::string values =
        isInt4 ? unpackInt4(e, codes, rowsOf(node.valueOf("scales")), zeroPoints, width)
               : asFloat(e, codes);
    if (form == DType::UInt8 && !isInt4) {
        values = e.apply("aten.sub.Tensor", values, {{"other", {qdq::int8Offset}}});
        values = byGroup(e, "aten.mul.Tensor", values, asFloat(e, rowsOf(node.valueOf("scales"))));
    } else if (form == DType::Int8) {
        values = e.apply("aten.mul.Tensor", values,
                         {{"other", Argument::tensor(rowsOf(node.valueOf("scales")))}});
    }
    if (const Argument* scales = node.find("column_scales")) {
        values = e.apply("aten.mul.Tensor", values, {{"other", *scales}});
    }
    if (const Argument* offsets = node.find("column_offsets")) {
        values = e.apply("aten.add.Tensor", values, {{"other", *offsets}});
    }
    return size.size() == 2 ? values : reshaped(e, values, size);
}

} // namespace

TensorInfo floatsEnding(const TensorInfo& info, size_t dropped, const Shape& sizes)
{
    std::vector<Symbolic> all(info.sizes.begin(),
                              info.sizes.end() - static_cast<ptrdiff_t>(dropped));
    for (const int64_t size : sizes) {
        all.push_back({size});
    }
    return describeTensor(DType::Float32, all);
}

void emitUnpacking(Emitter& e, const Node& node, const Node* lookUp)
{
    if (lookUp != nullptr || !unpackFilters(e, node)) {
        unpack(e, node, lookUp);
    }
}

Node bagOfUnpackedRows(Emitter& e, const Node& table, Node bag)
{
    const std::string ones = e.apply("aten.ones_like.default", bag.valueOf("indices"));
    const Argument type{e.info(ones).dtype};
    const std::string counts =
        e.apply("aten.cumsum.default", ones, {{"dim", {int64_t{0}}}, {"dtype", type, true}});
    bag.set("weight", Argument::tensor(unpack(e, table, &bag)));
    bag.set("indices",
            Argument::tensor(e.apply("aten.sub.Tensor", counts, {{"other", {int64_t{1}}}})));
    return bag;
}

} // namespace bitpress
