// The kernel of `fakeQuantize`. Its gradients are those of LSQ (Esser et al. 2020) for both ends of
// the range, and its dropping is QDrop's (Wei et al. 2022). Each direction is one pass over memory.

#include "engine/core/lanes.h"
#include "engine/runtime/compute.h"
#include "engine/runtime/kernel.h"
#include "engine/runtime/segment.h"

#include <ATen/ops/empty_like.h>
#include <ATen/ops/tensor.h>
#include <torch/csrc/autograd/custom_function.h>

#include <cmath>

namespace bitpress {
namespace {

constexpr int64_t valuesInFakeTask = 1 << 14;
constexpr float topCode = 255;

using BitLanes = uint32_t __attribute__((vector_size(laneCount * sizeof(uint32_t))));

/// In steps of the scale.
struct FakeGrid {
    float scale = 1;
    float lowest = 0;
    uint32_t seed = 0;

    static FakeGrid of(const at::Tensor& range, int64_t seed)
    {
        const float low = range[0].item().toFloat();
        const float scale = std::max((range[1].item().toFloat() - low) / topCode, 1e-12F);
        return {scale, std::round(low / scale), static_cast<uint32_t>(seed)};
    }

    [[gnu::always_inline]] FloatLanes clipped(const FloatLanes& steps) const
    {
        const FloatLanes low = FloatLanes{} + lowest;
        return lower(higher(steps, low), low + topCode);
    }

    /// `place` is the first lane's position in the tensor.
    [[gnu::always_inline]] FloatLanes rounded(const FloatLanes& steps, int64_t place) const
    {
        constexpr float rounder = 0x1.8p23F;
        const FloatLanes whole = (steps + rounder) - rounder;
        if (seed == 0) {
            return whole;
        }
        BitLanes hash =
            (BitLanes{0, 1, 2, 3, 4, 5, 6, 7} + static_cast<uint32_t>(place) + seed) * 0x9E37'79B1U;
        hash = (hash ^ (hash >> 15)) * 0x85EB'CA6BU;
        return (hash >> 31) != 0 ? steps : whole;
    }
};

BITPRESS_VECTORIZED void fakeForward(FakeGrid grid, const float* from, float* to, int64_t first,
                                     int64_t end)
{
    const float inverse = 1 / grid.scale;
    for (int64_t i = first; i < end; i += laneCount) {
        const FloatLanes steps = grid.clipped(loadLanes(from + i, end - i) * inverse);
        storeLanes(grid.rounded(steps, i) * grid.scale, to + i, end - i);
    }
}

/// Returns the gradients of the range's two ends.
BITPRESS_VECTORIZED std::pair<float, float> fakeBackward(FakeGrid grid, const float* values,
                                                         const float* from, float* to,
                                                         int64_t first, int64_t end)
{
    const float inverse = 1 / grid.scale;
    const FloatLanes none{};
    FloatLanes below{};
    FloatLanes above{};
    FloatLanes byScale{};
    for (int64_t i = first; i < end; i += laneCount) {
        const FloatLanes steps = loadLanes(values + i, end - i) * inverse;
        const FloatLanes gradient = loadLanes(from + i, end - i);
        const FloatLanes within = grid.clipped(steps);
        below += steps < within ? gradient : none;
        above += steps > within ? gradient : none;
        byScale += gradient * (grid.rounded(within, i) - within);
        storeLanes(steps == within ? gradient : none, to + i, end - i);
    }
    std::pair<float, float> sums;
    for (size_t lane = 0; lane < laneCount; ++lane) {
        sums.first += below[lane] - (byScale[lane] / topCode);
        sums.second += above[lane] + (byScale[lane] / topCode);
    }
    return sums;
}

int64_t fakeTasksFor(const at::Tensor& values)
{
    return (values.numel() + valuesInFakeTask - 1) / valuesInFakeTask;
}

struct FakeQuantize : torch::autograd::Function<FakeQuantize> {
    /// `values` is dense, in any layout.
    static at::Tensor forward(torch::autograd::AutogradContext* context, const at::Tensor& values,
                              const at::Tensor& range, int64_t seed)
    {
        context->save_for_backward({values, range});
        context->saved_data["seed"] = seed;
        const FakeGrid grid = FakeGrid::of(range, seed);
        at::Tensor result = at::empty_like(values);
        forEachInParallel(fakeTasksFor(values), [&](int64_t task) {
            fakeForward(grid, values.const_data_ptr<float>(), result.data_ptr<float>(),
                        task * valuesInFakeTask,
                        std::min((task + 1) * valuesInFakeTask, values.numel()));
        });
        return result;
    }

    static torch::autograd::variable_list backward(torch::autograd::AutogradContext* context,
                                                   const torch::autograd::variable_list& gradients)
    {
        const torch::autograd::variable_list saved = context->get_saved_variables();
        const at::Tensor& values = saved[0];
        const FakeGrid grid = FakeGrid::of(saved[1], context->saved_data["seed"].toInt());
        const at::Tensor result = at::empty_like(values);
        const at::Tensor given =
            gradients[0].strides() == values.strides() ? gradients[0] : result.copy_(gradients[0]);
        // Summed in the tasks' order, so that the threads' timing cannot change the result.
        std::vector<std::pair<float, float>> parts(fakeTasksFor(values));
        forEachInParallel(std::ssize(parts), [&](int64_t task) {
            parts[task] =
                fakeBackward(grid, values.const_data_ptr<float>(), given.const_data_ptr<float>(),
                             result.data_ptr<float>(), task * valuesInFakeTask,
                             std::min((task + 1) * valuesInFakeTask, values.numel()));
        });
        std::vector<float> ends(2);
        for (const auto& [low, high] : parts) {
            ends[0] += low;
            ends[1] += high;
        }
        return {result, at::tensor(ends, saved[1].options()), {}};
    }
};

Kernel fakeQuantizeKernel(const Node& node)
{
    int64_t own = 0; // so that each node drops other places
    for (const char letter : node.id) {
        own = ((own * 131) + letter) % 1'000'003;
    }
    return [own](const Values& arguments, const Job&) -> Values {
        const at::Tensor values = arguments.at(0).toTensor();
        const at::Tensor range = arguments.at(1).toTensor();
        if (range.numel() == 0) {
            return {values};
        }
        const int64_t seed = arguments.at(2).toTensor().item().toLong();
        return {FakeQuantize::apply(values.is_non_overlapping_and_dense() ? values
                                                                          : values.contiguous(),
                                    range, seed * ((2 * own) + 1))};
    };
}

} // namespace

Builtins learningOperators()
{
    return {{fakeQuantize, fakeQuantizeKernel}};
}

} // namespace bitpress
