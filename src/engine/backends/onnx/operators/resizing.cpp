// Interpolation. PyTorch multiplies a position by a step in float32, and ONNX Runtime divides it by
// a factor, so the two can round to different pixels and lengths.

#include "engine/backends/onnx/builder.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace bitpress::lowering {
namespace {

constexpr int64_t longestAxis = 1 << 14;

class Resizer {
public:
    explicit Resizer(Builder& builder)
        : m_builder(builder), m_input(m_builder.node().find("input") != nullptr ? "input" : "self"),
          m_axes(static_cast<int64_t>(spatialAxes(m_builder))), m_value(m_builder.tensor(m_input))
    {
        if (const Argument* given = m_builder.node().find("scale_factors")) {
            for (const Argument& factor : std::get<ArgumentList>(given->value).items) {
                m_factors.push_back(factor.number().value());
            }
        }
        for (const char* name : {"scales", "scales_d", "scales_h", "scales_w"}) {
            if (m_builder.node().find(name) != nullptr) {
                m_factors.push_back(m_builder.node().number(name, 1));
            }
        }
        if (!m_factors.empty() && std::ssize(m_factors) != m_axes) {
            throw NoLowering("a factor for only some axes");
        }
    }

    std::string nearest()
    {
        if (std::ranges::all_of(std::views::iota(int64_t{0}, m_axes),
                                std::bind_front(&Resizer::picksAlike, this))) {
            return resized({{"mode", "nearest"},
                            {"nearest_mode", "floor"},
                            {"coordinate_transformation_mode", "asymmetric"}});
        }
        const std::string lengths = resultLengths();
        std::string result = m_value;
        for (int64_t i = 0; i < m_axes; ++i) {
            const auto asReal = [&](const std::string& vector, int64_t at) {
                const std::string length = m_builder.add("Gather", {vector, m_builder.integer(at)});
                return m_builder.cast(length, DType::Int64, DType::Float32);
            };
            const std::string from = asReal(m_builder.add("Shape", {m_value}), i + 2);
            const std::string to = asReal(lengths, i);
            const std::string one = m_builder.scalar(1, DType::Float32);
            const std::string step = m_factors.empty() ? m_builder.add("Div", {from, to})
                                                       : stepOf(m_factors[i], from, to, lengths);
            const std::string places = m_builder.add(
                "Mul",
                {m_builder.add("Range", {m_builder.scalar(0, DType::Float32), to, one}), step});
            const std::string picks =
                m_builder.add("Min", {places, m_builder.add("Sub", {from, one})});
            result = m_builder.add("Gather",
                                   {result, m_builder.cast(picks, DType::Float32, DType::Int64)},
                                   {{"axis", i + 2}});
        }
        return result;
    }

    std::string smooth(const char* mode)
    {
        const bool alignsCorners = m_builder.node().integer("align_corners", 0) != 0;
        const OnnxGraph::Attributes attributes{
            {"mode", mode},
            {"coordinate_transformation_mode", alignsCorners ? "align_corners" : "half_pixel"}};
        const bool skipsAxes = mode == std::string_view("linear") && !alignsCorners &&
                               std::ranges::any_of(m_factors, mayKeepLength);
        if (!skipsAxes && std::ranges::all_of(m_factors, isExact)) {
            return resized(attributes);
        }
        if (alignsCorners) { // the factor then affects only the output length
            return toLengths(attributes);
        }
        // Round the factors up, so that the result is never too short, and slice off the excess.
        const std::string lengths = resultLengths();
        for (double& factor : m_factors) {
            factor = std::nextafter(static_cast<float>(factor), HUGE_VALF);
        }
        const std::string longer =
            skipsAxes ? resizedWhereLonger(attributes, lengths) : resized(attributes);
        const std::vector<int64_t> axes = consecutive(2, m_axes);
        return m_builder.add("Slice", {longer, m_builder.integers(std::vector<int64_t>(m_axes)),
                                       lengths, m_builder.integers(axes)});
    }

private:
    /// Whether the factor's product with any length is exact in float32.
    static bool isExact(double factor) { return std::fmod(factor * 16, 1) == 0; }

    /// Whether the factor leaves some length above 1 as it is.
    static bool mayKeepLength(double factor) { return factor > 1 && factor < 1.5; }

    /// PyTorch's linear modes copy an axis that keeps its length, whatever its factor is.
    std::string resizedWhereLonger(const OnnxGraph::Attributes& attributes,
                                   const std::string& lengths)
    {
        Builder& b = m_builder;
        const std::string keeps = b.add(
            "Equal", {b.add("Shape", {m_value}), b.concat({b.shapeOf(m_value, 0, 2), lengths})});
        const std::string factors = b.add("Where", {keeps, b.scalar(1, DType::Float32), scales()});
        return b.add("Resize", {m_value, "", factors}, attributes);
    }

    /// The source step. On small images, PyTorch ignores a factor that keeps or doubles a length.
    std::string stepOf(double factor, const std::string& from, const std::string& to,
                       const std::string& lengths)
    {
        Builder& b = m_builder;
        std::string step = b.scalar(1 / factor, DType::Float32);
        if (m_axes != 2) {
            return step;
        }
        const std::string sides = b.add("ReduceSum", {lengths}, {{"keepdims", int64_t{0}}});
        const std::string isSmall = b.add("LessOrEqual", {sides, b.integer(128)});
        const std::string isWhole = b.add(
            "Or", {b.add("Equal", {to, from}), b.add("Equal", {to, b.add("Add", {from, from})})});
        return b.add("Where", {b.add("And", {isSmall, isWhole}), b.add("Div", {from, to}), step});
    }

    /// Whether Resize picks PyTorch's pixels, at every length that the axis can have.
    bool picksAlike(int64_t axis) const
    {
        const std::optional<int64_t> from = m_builder.info(m_input).sizes[axis + 2].fixed();
        const std::optional<int64_t> to = m_builder.resultInfo().sizes[axis + 2].fixed();
        if (m_factors.empty() ? !from || !to : !isExact(m_factors[axis])) {
            return false;
        }
        const auto real = [](auto number) { return static_cast<float>(number); };
        const float factor = m_factors.empty() ? real(*to) / real(*from) : real(m_factors[axis]);
        const float step = m_factors.empty() ? real(*from) / real(*to) : real(1 / m_factors[axis]);
        return std::ranges::all_of(
            std::views::iota(int64_t{0}, to.value_or(longestAxis)), [&](int64_t place) {
                return std::floor(real(place) * step) == std::floor(real(place) / factor);
            });
    }

    std::string resultLengths()
    {
        if (m_builder.node().find("output_size") != nullptr) {
            return m_builder.sizes("output_size");
        }
        const std::string lengths =
            m_builder.cast(m_builder.shapeOf(m_value, 2, m_axes + 2), DType::Int64, DType::Float64);
        return m_builder.cast(
            m_builder.add("Mul", {lengths, m_builder.constant(Tensor::of(m_factors))}),
            DType::Float64, DType::Int64);
    }

    std::string toLengths(const OnnxGraph::Attributes& attributes)
    {
        const std::string sizes =
            m_builder.concat({m_builder.shapeOf(m_value, 0, 2), resultLengths()});
        return m_builder.add("Resize", {m_value, "", "", sizes}, attributes);
    }

    std::string resized(const OnnxGraph::Attributes& attributes)
    {
        if (m_factors.empty()) {
            return toLengths(attributes);
        }
        return m_builder.add("Resize", {m_value, "", scales()}, attributes);
    }

    std::string scales()
    {
        std::vector<float> factors{1, 1};
        factors.insert(factors.end(), m_factors.begin(), m_factors.end());
        return m_builder.constant(Tensor::of(factors));
    }

    Builder& m_builder;
    const char* m_input;
    int64_t m_axes;
    std::string m_value;
    /// One for each spatial axis; empty if only the result's size is given.
    std::vector<double> m_factors;
};

} // namespace

Lowerings resizing()
{
    const auto nearest = [](Builder& b) { return Resizer(b).nearest(); };
    const auto smooth = [](const char* mode) {
        return [mode](Builder& b) { return Resizer(b).smooth(mode); };
    };
    return {
        {"aten.upsample_nearest1d", nearest},
        {"aten.upsample_nearest2d", nearest},
        {"aten.upsample_nearest3d", nearest},
        {"aten.upsample_trilinear3d", smooth("linear")},
        {"aten.upsample_linear1d", smooth("linear")},
        {"aten.upsample_bilinear2d", smooth("linear")},
        {"aten.upsample_bicubic2d", smooth("cubic")},
    };
}

} // namespace bitpress::lowering
