// Sums, extremes and orders along axes.

#include "engine/importers/onnx/call.h"

#include <algorithm>
#include <numeric>

namespace bitpress::importing {
namespace {

/// Sorted, and counted from the start.
Shape reducedAxes(Call& c)
{
    Shape axes = c.integers("axes", 1, {});
    // The two libraries disagree on what nothing reduces to.
    require(c[0]->rank() > 0 && std::ranges::count(c[0]->shape(), 0) == 0 &&
            sizeOf(c[0]->dtype()) >= sizeOf(DType::Int32) &&
            (!axes.empty() || c.integer("noop_with_empty_axes", 0) == 0));
    if (axes.empty()) {
        axes.resize(c[0]->rank());
        std::iota(axes.begin(), axes.end(), 0);
    }
    std::ranges::transform(axes, axes.begin(), std::bind_front(&Value::axis, c[0]));
    std::ranges::sort(axes);
    return axes;
}

bool keepsAxes(Call& c)
{
    return c.integer("keepdims", 1) != 0;
}

auto reduction(const char* target, bool needsFloats)
{
    return [=](Call& c) {
        require(!needsFloats || isFloating(c[0]->dtype()));
        return c.emit(target, {c[0], reducedAxes(c), keepsAxes(c)});
    };
}

/// `step` is an operator that is applied to each element first, if any.
auto sumOf(const char* step)
{
    return [=](Call& c) {
        const Ref terms = step != nullptr ? c.apply(step, {c[0]}) : c[0];
        const Argument type = isFloating(terms->dtype()) ? Argument() : Argument{terms->dtype()};
        return c.emit("aten.sum.dim_IntList", {terms, reducedAxes(c), keepsAxes(c), type});
    };
}

auto placeOfExtreme(const char* target)
{
    return [=](Call& c) {
        require(c.integer("select_last_index", 0) == 0);
        return c.emit(target, {c[0], c[0]->axis(c.integer("axis", 0)), keepsAxes(c)});
    };
}

Refs topElements(Call& c)
{
    const Number count = c.numbers(1).at(0);
    const int64_t axis = c[0]->axis(c.integer("axis", -1));
    Sizes sizes = c[0]->shape();
    sizes[axis] = count.size;
    require(isFloating(c[0]->dtype())); // integers tie, and PyTorch leaves the order of ties open
    Refs results{formLike(c.result(0), sizes), formLike(c.result(1), sizes)};
    c.builder().add("aten.topk.default", {c[0], count, axis, c.integer("largest", 1) != 0},
                    results);
    return results;
}

} // namespace

Converters reductions()
{
    return {
        {"ReduceMean", reduction("aten.mean.dim", true)},
        {"ReduceMax", reduction("aten.amax.default", false)},
        {"ReduceMin", reduction("aten.amin.default", false)},
        {"ReduceLogSumExp", reduction("aten.logsumexp.default", true)},
        {"ReduceSum", sumOf(nullptr)},
        {"ReduceL1", sumOf("aten.abs.default")},
        {"ReduceSumSquare", sumOf("aten.square.default")},
        {"ReduceL2",
         [](Call& c) {
             require(isFloating(c[0]->dtype()));
             return c.emit("aten.linalg_vector_norm.default",
                           {c[0], 2, reducedAxes(c), keepsAxes(c)});
         }},
        {"ArgMax", placeOfExtreme("aten.argmax.default")},
        {"ArgMin", placeOfExtreme("aten.argmin.default")},
        {"TopK", topElements},
        {"CumSum",
         [](Call& c) {
             require(c.integer("exclusive", 0) == 0 && c.integer("reverse", 0) == 0);
             return c.apply("aten.cumsum.default",
                            {c[0], c[0]->axis(c.integers("axis", 1, {}).at(0)), c[0]->dtype()});
         }},
    };
}

} // namespace bitpress::importing
