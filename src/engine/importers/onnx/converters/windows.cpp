// Convolutions, pooling, padding and resizing.

#include "engine/importers/onnx/call.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <numeric>

namespace bitpress::importing {
namespace {

/// A sliding window's settings, with one number for each spatial axis.
struct Window {
    Shape kernel;
    Shape strides;
    Shape dilations;
    Shape before;
    Shape after;

    Window(Call& c, Shape extents)
        : kernel(std::move(extents)), strides(c.integers("strides", Shape(kernel.size(), 1))),
          dilations(c.integers("dilations", Shape(kernel.size(), 1)))
    {
        const auto axes = std::ssize(kernel);
        const Shape pads = c.integers("pads", Shape(2 * axes));
        require(c[0]->dtype() == DType::Float32 && axes >= 1 && axes <= 3 &&
                c[0]->rank() == axes + 2 && std::ssize(strides) == axes &&
                std::ssize(dilations) == axes && std::ssize(pads) == 2 * axes);
        for (const Shape& numbers : {kernel, strides, dilations}) {
            require(std::ranges::min(numbers) > 0 && std::ranges::max(numbers) < 1 << 24);
        }
        require(std::ranges::min(pads) >= 0 && std::ranges::max(pads) < 1 << 24);
        const std::string automatic = c.text("auto_pad", "NOTSET");
        for (int64_t i = 0; i < axes; ++i) {
            int64_t total = automatic == "NOTSET" ? pads[i] + pads[axes + i] : 0;
            before.push_back(automatic == "NOTSET" ? pads[i] : 0);
            if (automatic.starts_with("SAME")) {
                const int64_t rest =
                    strides[i] == 1 ? 0 : (fixedOf(c[0]->size(i + 2)) - 1) % strides[i];
                total = std::max<int64_t>(reach(i) - 1 - rest, 0);
                before.back() = (total + (automatic == "SAME_LOWER" ? 1 : 0)) / 2;
            }
            after.push_back(total - before.back());
        }
    }

    int64_t reach(size_t axis) const { return ((kernel[axis] - 1) * dilations[axis]) + 1; }

    /// With `roundsUp`, a last window counts if it starts inside the input or the padding before
    /// it.
    Sizes resultSizes(const Value& input, const Size& channels, bool roundsUp) const
    {
        Sizes sizes{input.size(0), channels};
        for (size_t i = 0; i < kernel.size(); ++i) {
            const int64_t room = after[i] - reach(i);
            const int64_t lastStart =
                roundsUp ? std::min<int64_t>(room + strides[i] - 1, -1) : room;
            sizes.push_back(
                (input.shape()[i + 2] + before[i] + lastStart).floorDivided(strides[i]) + 1);
        }
        return sizes;
    }

    std::string target(const char* op) const
    {
        return std::format("aten.{}{}d.", op, kernel.size());
    }
};

Shape kernelOf(const Ref& weight)
{
    Shape kernel;
    for (int64_t axis = 2; axis < weight->rank(); ++axis) {
        kernel.push_back(fixedOf(weight->size(axis)));
    }
    return kernel;
}

Ref convolution(Call& c)
{
    Window window(c, kernelOf(c[1]));
    const Sizes sizes = window.resultSizes(*c[0], c[1]->size(0), false);
    Ref input = c[0];
    if (window.before != window.after) {
        Numbers pads;
        for (const Shape& side : {window.before, window.after}) {
            pads.insert(pads.end(), 2, 0);
            pads.insert(pads.end(), side.begin(), side.end());
        }
        input = c.onnx("Pad", {input, integersOf(pads)});
        std::ranges::fill(window.before, 0);
    }
    return c.emit(window.target("conv") + "default",
                  {input, c[1], c.optional(2), window.strides, window.before, window.dilations,
                   c.integer("group", 1)},
                  sizes);
}

Ref transposedConvolution(Call& c)
{
    const Window window(c, kernelOf(c[1]));
    const Shape further = c.integers("output_padding", Shape(window.kernel.size()));
    require(window.before == window.after && !c.has("output_shape") &&
            !c.text("auto_pad", "").starts_with("SAME") &&
            std::ranges::equal(further, window.strides, std::less()));
    Sizes sizes{c[0]->size(0), c[1]->size(1) * c.integer("group", 1)};
    for (size_t i = 0; i < further.size(); ++i) {
        sizes.push_back(((c[0]->shape()[i + 2] - 1) * window.strides[i]) +
                        (window.reach(i) - (2 * window.before[i]) + further[i]));
    }
    return c.emit(window.target("conv_transpose") + (further.size() == 1 ? "default" : "input"),
                  {c[0], c[1], c.optional(2), window.strides, window.before, further,
                   c.integer("group", 1), window.dilations},
                  sizes);
}

Ref pool(Call& c)
{
    const bool isMax = c.node().op_type() == "MaxPool";
    const bool countsPadding = c.integer("count_include_pad", 0) != 0;
    bool roundsUp = c.integer("ceil_mode", 0) != 0;
    Window window(c, c.integers("kernel_shape"));
    const Sizes sizes = window.resultSizes(*c[0], c[0]->size(1), roundsUp);
    if (window.before != window.after) { // more padding at the end is often what rounding up gives
        window.after = window.before;
        roundsUp = true;
        require(!countsPadding && window.resultSizes(*c[0], c[0]->size(1), true) == sizes);
    }
    for (size_t i = 0; i < window.kernel.size(); ++i) {
        require(window.before[i] <= window.kernel[i] / 2 && (isMax || window.dilations[i] == 1));
    }
    require(!(countsPadding && roundsUp));
    return isMax ? c.emit(window.target("max_pool") + "default",
                          {c[0], window.kernel, window.strides, window.before, window.dilations,
                           roundsUp},
                          sizes)
                 : c.emit(window.target("avg_pool") + "default",
                          {c[0], window.kernel, window.strides, window.before, roundsUp,
                           countsPadding},
                          sizes);
}

Ref globalPool(Call& c)
{
    require(c[0]->rank() >= 3 && c[0]->dtype() == DType::Float32);
    Shape axes(c[0]->rank() - 2);
    std::iota(axes.begin(), axes.end(), 2);
    if (c.node().op_type() == "GlobalMaxPool") {
        return c.emit("aten.amax.default", {c[0], axes, true});
    }
    return axes.size() == 2 ? c.emit("aten.adaptive_avg_pool2d.default", {c[0], Shape{1, 1}})
                            : c.emit("aten.mean.dim", {c[0], axes, true});
}

Ref pad(Call& c)
{
    const int64_t rank = c[0]->rank();
    const Numbers given = c.numbers("pads", 1);
    Shape axes(rank);
    std::iota(axes.begin(), axes.end(), 0);
    axes = c.integers("axes", 3, axes);
    require(given.size() == 2 * axes.size());
    // PyTorch takes (before, after) pairs from the last axis on.
    Numbers pairs(2 * rank);
    Sizes sizes = c[0]->shape();
    for (size_t i = 0; i < axes.size(); ++i) {
        const int64_t axis = c[0]->axis(axes[i]);
        pairs[2 * (rank - 1 - axis)] = given[i];
        pairs[(2 * (rank - 1 - axis)) + 1] = given[axes.size() + i];
        sizes[axis] = sizes[axis] + given[i].size + given[axes.size() + i].size;
    }
    const std::string mode = c.text("mode", "constant");
    const int64_t fewestAxes = mode == "constant" ? 1 : std::max<int64_t>(rank - 2, 1);
    while (std::ssize(pairs) > 2 * fewestAxes && pairs.back().size == 0 &&
           pairs[pairs.size() - 2].size == 0) {
        pairs.resize(pairs.size() - 2);
    }
    if (mode == "constant") {
        const double value = c.optional(2) ? c.reals(2).at(0) : c.real("value", 0);
        return c.emit("aten.pad.default", {c[0], pairs, "constant", value}, sizes);
    }
    require((mode == "reflect" || mode == "edge") && isFloating(c[0]->dtype()) && rank <= 5 &&
            std::ssize(pairs) < 2 * rank && pairs.size() <= 6);
    return c.emit("aten.pad.default", {c[0], pairs, mode == "edge" ? "replicate" : "reflect"},
                  sizes);
}

/// The whole factor of each axis; empty if some axis has none.
Shape wholeFactorsOf(Call& c, const Numbers& lengths)
{
    Shape factors;
    for (size_t axis = 0; axis < c[0]->shape().size(); ++axis) {
        const Size& from = c[0]->shape()[axis];
        const double factor =
            lengths.empty()
                ? c.reals(2).at(axis)
                : static_cast<double>(lengths.at(axis).size.floorDivided(from).fixed().value_or(0));
        if (!(factor >= 1 && factor < 1 << 16) || factor != std::floor(factor) ||
            (!lengths.empty() && lengths[axis].size != from * static_cast<int64_t>(factor))) {
            return {};
        }
        factors.push_back(static_cast<int64_t>(factor));
    }
    return factors;
}

/// Only where PyTorch takes the same pixels; the two differ in how they round other factors.
Ref resize(Call& c)
{
    const int64_t rank = c[0]->rank();
    const std::string mode = c.text("mode", "nearest");
    const std::string places = c.text("coordinate_transformation_mode", "half_pixel");
    const bool isCentred = places == "half_pixel" || places == "pytorch_half_pixel";
    require(c.opset() >= 11 && rank >= 3 && rank <= 5 && c[0]->dtype() == DType::Float32 &&
            !c.has("axes") && c.integer("antialias", 0) == 0 &&
            c.integer("exclude_outside", 0) == 0 &&
            c.text("keep_aspect_ratio_policy", "stretch") == "stretch");
    const Numbers lengths = c.optional(3) ? c.numbers(3) : Numbers();
    const Shape factors = wholeFactorsOf(c, lengths);
    Sizes sizes;
    for (int64_t axis = 0; axis < rank; ++axis) {
        sizes.push_back(lengths.empty() ? c[0]->size(axis) * factors.at(axis)
                                        : lengths.at(axis).size);
        require(axis < 2 ? sizes.back() == c[0]->size(axis) : sizes.back() != 1);
    }
    ArgumentList scales{ArgumentList::Kind::Floats};
    for (size_t axis = 2; axis < factors.size(); ++axis) {
        scales.items.push_back({static_cast<double>(factors[axis])});
    }
    const Operand byLengths =
        factors.empty() ? Operand(Numbers(lengths.begin() + 2, lengths.end())) : nullptr;
    const Operand byFactors = factors.empty() ? nullptr : Operand(Argument{scales});
    if (mode == "nearest") {
        const std::string rounding = c.text("nearest_mode", "round_prefer_floor");
        require(!factors.empty() &&
                (isCentred ? rounding.starts_with("round")
                           : (places == "asymmetric" || places == "tf_half_pixel_for_nn") &&
                                 rounding == "floor"));
        return c.emit(std::format("aten.upsample_nearest{}d.vec", rank - 2),
                      {c[0], byLengths, byFactors}, sizes);
    }
    require((isCentred || places == "align_corners") &&
            (mode == "linear" || (rank == 4 && c.real("cubic_coeff_a", -0.75) == -0.75)));
    const char* kind = mode == "linear"
                           ? std::array{"linear1d", "bilinear2d", "trilinear3d"}.at(rank - 3)
                           : "bicubic2d";
    return c.emit(std::format("aten.upsample_{}.vec", kind),
                  {c[0], byLengths, !isCentred, byFactors}, sizes);
}

} // namespace

Converters windows()
{
    return {
        {"Conv", convolution},
        {"ConvTranspose", transposedConvolution},
        {"MaxPool", pool},
        {"AveragePool", pool},
        {"GlobalAveragePool", globalPool},
        {"GlobalMaxPool", globalPool},
        {"Pad", pad},
        {"Resize", resize},
    };
}

} // namespace bitpress::importing
