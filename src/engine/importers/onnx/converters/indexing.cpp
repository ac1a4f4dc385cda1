// Slices and look-ups.

#include "engine/importers/onnx/call.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace bitpress::importing {
namespace {

/// Exporters write an open end as the largest int32 or int64.
constexpr int64_t openEnd = std::numeric_limits<int32_t>::max();

class Slicer {
public:
    Slicer(Call& call, Ref value, int64_t axis)
        : m_call(call), m_value(std::move(value)), m_axis(axis), m_length(m_value->size(axis))
    {
    }

    Ref slice(const Number& start, Number end, int64_t step)
    {
        const auto isOpen = [](const Size& bound) { return bound.fixed() >= openEnd; };
        if (step == -1 && (start.size == -1 || isOpen(start.size)) && end.size.fixed() &&
            end.size.fixed() <= -openEnd) {
            return m_call.apply("aten.flip.default", {m_value, Shape{m_axis}});
        }
        require(step > 0);
        const std::optional<Size> first = placeOf(start.size);
        const std::optional<Size> last = placeOf(end.size);
        if (first == 0 && last == m_length && step == 1) {
            return m_value;
        }
        Sizes sizes = m_value->shape();
        sizes[m_axis] = first && last ? (*last - *first + (step - 1)).floorDivided(step)
                                      : m_call.result()->size(m_axis);
        if (sizes[m_axis].fixed() && sizes[m_axis].fixed() < 0) {
            sizes[m_axis] = 0;
        }
        end = isOpen(end.size) ? std::numeric_limits<int64_t>::max() : end;
        return m_call.emit("aten.slice.Tensor", {m_value, m_axis, start, end, step}, sizes);
    }

private:
    /// A bound as a place from the axis's start; nothing if it may have to be clamped.
    std::optional<Size> placeOf(const Size& bound)
    {
        if (!bound.fixed()) {
            const bool isInside = (m_length - bound).isNonNegative() || limitsInput(bound);
            return isInside && m_call.builder().isNonNegative(bound) ? std::optional(bound)
                                                                     : std::nullopt;
        }
        const int64_t place = std::max(fixedOf(bound), -openEnd);
        if (const std::optional<int64_t> length = m_length.fixed()) {
            return std::clamp<int64_t>(place < 0 ? place + *length : place, 0,
                                       std::max<int64_t>(*length, 0));
        }
        if (place >= openEnd) {
            return m_length;
        }
        // A free axis is taken to have an element, as in torch.export, unless it counts findings.
        if (std::abs(place) <= (m_length.dependsOnData() ? 0 : 1) ||
            (m_length - std::abs(place)).isNonNegative()) {
            return place < 0 ? m_length + place : place;
        }
        return std::nullopt;
    }

    /// A table that is cut to an input's length, such as one of positions, bounds that length.
    bool limitsInput(const Size& bound)
    {
        auto& ranges = m_call.builder().model().sizeRanges;
        const auto range = std::ranges::find_if(ranges, [&](const auto& entry) {
            return Size::symbol(entry.first, 0).expression() == bound.expression();
        });
        if (range == ranges.end() || !m_value->constant) {
            return false;
        }
        range->second.max = std::min(range->second.max.value_or(openEnd), fixedOf(m_length));
        return true;
    }

    Call& m_call;
    Ref m_value;
    int64_t m_axis;
    Size m_length;
};

Ref slice(Call& c)
{
    const Numbers starts = c.numbers("starts", 1);
    const Numbers ends = c.numbers("ends", 2);
    Shape axes(starts.size());
    std::iota(axes.begin(), axes.end(), 0);
    axes = c.integers("axes", 3, axes);
    const Shape steps = c.integers("steps", 4, Shape(axes.size(), 1));
    Ref value = c[0];
    for (size_t i = 0; i < axes.size(); ++i) {
        value = Slicer(c, value, value->axis(axes[i])).slice(starts.at(i), ends.at(i), steps.at(i));
    }
    return value;
}

Ref asInt64(Call& c, const Ref& indices)
{
    return indices->dtype() == DType::Int64
               ? indices
               : c.onnx("Cast", {indices}, {{"to", int64_t{onnx::TensorProto::INT64}}});
}

/// For operators of ours that take no negative index.
Ref wrapped(Call& c, const Ref& indices, int64_t axis)
{
    return c.apply("aten.remainder.Scalar",
                   {asInt64(c, indices), c.builder().lengthOf(c[0], axis)});
}

Ref gather(Call& c)
{
    const int64_t axis = c[0]->axis(c.integer("axis", 0));
    if (c[1]->rank() == 0 && numbersOf(*c[1])) {
        return c.emit("aten.select.int", {c[0], axis, c.numbers(1).at(0)});
    }
    if (axis == 0 && c[0]->constant && c[0]->rank() == 2 && isFloating(c[0]->dtype())) {
        return c.emit("aten.embedding.default", {c[0], c[1]});
    }
    Refs indices(axis);
    indices.push_back(asInt64(c, c[1]));
    return c.emit("aten.index.Tensor", {c[0], indices});
}

/// One tensor for each axis that the last axis of the second input addresses.
Refs indicesByAxis(Call& c)
{
    require(c.integer("batch_dims", 0) == 0 && c[1]->rank() > 1 &&
            fixedOf(c[1]->size(-1)) <= c[0]->rank());
    Refs indices;
    for (int64_t axis = 0; axis < fixedOf(c[1]->size(-1)); ++axis) {
        indices.push_back(c.onnx("Gather", {c[1], scalarLike(c[1], static_cast<double>(axis))},
                                 {{"axis", int64_t{-1}}}));
    }
    return indices;
}

} // namespace

Converters indexing()
{
    return {
        {"Slice", slice},
        {"Gather", gather},
        {"GatherElements",
         [](Call& c) {
             const int64_t axis = c[0]->axis(c.integer("axis", 0));
             return c.emit("aten.gather.default", {c[0], axis, wrapped(c, c[1], axis)});
         }},
        {"GatherND", [](Call& c) { return c.emit("aten.index.Tensor", {c[0], indicesByAxis(c)}); }},
        {"ScatterElements",
         [](Call& c) {
             const int64_t axis = c[0]->axis(c.integer("axis", 0));
             require(c.text("reduction", "none") == "none");
             return c.apply("aten.scatter.src", {c[0], axis, wrapped(c, c[1], axis), c[2]});
         }},
        {"ScatterND",
         [](Call& c) {
             require(c.text("reduction", "none") == "none");
             return c.apply("aten.index_put.default", {c[0], indicesByAxis(c), c[2]});
         }},
    };
}

} // namespace bitpress::importing
