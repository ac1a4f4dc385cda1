#pragma once

#include "engine/conversion/weight_grid.h"
#include "engine/runtime/aten.h"

namespace bitpress {

/// A weight or an activation range that can be trained. Its tensors are on the compute device.
struct Learnable {
    enum class Kind {
        /// A weight with codes and scales.
        Quantized,
        /// An activation's range.
        Range,
        /// A bias or a norm's weight.
        Vector,
        /// A float layer's whole weight.
        Matrix,
    };

    Kind kind = Kind::Vector;
    /// The scales as [rows, groups, 1], the range as [low, high], or the floats themselves.
    at::Tensor values;
    /// The size of a change that counts as 1, for each value. Undefined if they all stay.
    at::Tensor unit;
    /// Bounds on the values; undefined if there are none.
    at::Tensor least;
    at::Tensor most;
    /// For a range whose low end follows its high end, the two over the high end; else undefined.
    at::Tensor proportions;

    // The rest is only for `Quantized`.
    /// The codes less their offsets: [rows, groups, group size]. They are int8, and float32 while
    /// they are being learned.
    at::Tensor steps;
    /// [rows, groups, 1]
    at::Tensor offsets;
    /// Shaped alike; undefined unless the grid has any.
    at::Tensor minimums;
    WeightGrid grid;
    Shape shape;
    /// The stored form at the start.
    QuantizedWeight stored;
    bool mayChangeCodes = true;

    static Learnable ofWeight(const QuantizedWeight& stored, const WeightGrid& grid,
                              const Shape& shape);
    /// The high end stays at or below `cap`.
    static Learnable ofRange(const Range& range, double cap, bool isSymmetric);
    static Learnable ofFloats(Kind kind, const Tensor& floats);

    /// What the graph reads. Without gradients, the scales are rounded as they will be stored.
    at::Tensor read() const;
    /// The valid `steps` that are nearest to `wanted`, as float32.
    at::Tensor nearestSteps(const at::Tensor& wanted) const;
    QuantizedWeight quantized() const;
};

} // namespace bitpress
