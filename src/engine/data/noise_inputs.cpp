#include "engine/data/noise_inputs.h"

#include "engine/graph/noise.h"

#include <cmath>
#include <numbers>
#include <random>

namespace bitpress {
namespace {

int64_t lengthOf(const Axis& axis, const Signature& signature, const std::vector<Tensor>& inputs)
{
    for (size_t i = 0; !axis.isFixed() && i < signature.inputs.size(); ++i) {
        const std::vector<Axis>& axes = signature.inputs[i].axes;
        const auto twin = std::ranges::find(axes, axis.symbol, &Axis::symbol);
        if (twin != axes.end()) {
            return inputs[i].shape().at(twin - axes.begin());
        }
    }
    return axis.min;
}

/// Avoids the standard distributions, whose output differs between standard libraries.
void fill(std::span<float> values, NoiseKind kind, std::mt19937_64& random)
{
    const auto uniform = [&] { return std::ldexp(static_cast<double>(random() >> 40), -24); };
    for (float& value : values) {
        double drawn = uniform();
        if (kind == NoiseKind::Normal) { // the Box-Muller transform
            drawn =
                std::sqrt(-2 * std::log(1 - drawn)) * std::cos(2 * std::numbers::pi * uniform());
        }
        value = static_cast<float>(drawn);
    }
}

} // namespace

std::vector<Tensor> drawNoise(const Signature& signature, const std::vector<Tensor>& inputs,
                              const std::vector<int64_t>& seeds)
{
    std::vector<Tensor> noise;
    for (const InputPort& port : signature.noise) {
        Shape shape;
        for (const Axis& axis : port.axes) {
            shape.push_back(lengthOf(axis, signature, inputs));
        }
        const Tensor values(DType::Float32, shape);
        for (int64_t row = 0; row < (port.batched ? shape[0] : 1); ++row) {
            std::seed_seq seed{seeds[std::min(row, std::ssize(seeds) - 1)], std::ssize(noise)};
            std::mt19937_64 random(seed);
            fill((port.batched ? values.rows(row, 1) : values).values<float>(),
                 noiseKindOf(port.name).value_or(NoiseKind::Normal), random);
        }
        noise.push_back(values.as(port.dtype));
    }
    return noise;
}

} // namespace bitpress
