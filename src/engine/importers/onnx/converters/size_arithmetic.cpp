// ONNX computes shapes as small integer tensors. Here they become scalars, as in torch.export, so
// that the sizes of the tensors that they shape stay known.

#include "engine/importers/onnx/call.h"

#include <algorithm>

namespace bitpress::importing {
namespace {

/// Applies a function to the elements of the first `count` inputs, of which single ones repeat.
Ref elementByElement(Call& c, size_t count, const std::function<Number(const Numbers&)>& function)
{
    require(c.inputs().size() == count);
    std::vector<Numbers> lists;
    for (size_t i = 0; i < count; ++i) {
        require(!isFloating(c[i]->dtype()));
        lists.push_back(c.numbers(i));
    }
    Numbers results;
    for (int64_t place = 0; place < fixedOf(productOf(c.result()->shape())); ++place) {
        Numbers operands;
        for (const Numbers& list : lists) {
            operands.push_back(list.at(list.size() == 1 ? 0 : place));
        }
        results.push_back(function(operands));
    }
    return c.give(results);
}

auto sizeOperation(const char* operation)
{
    return [=](Call& c) {
        // Div and C's remainder round toward zero, and Python's operators down.
        const bool truncates = c.node().op_type() == "Div" || c.integer("fmod", 0) != 0;
        return elementByElement(c, 2, [&](const Numbers& x) {
            require(!truncates ||
                    (c.builder().isNonNegative(x[0].size) && c.builder().isNonNegative(x[1].size)));
            return c.builder().compute(operation, x[0], x[1]);
        });
    };
}

/// Throws NoForm unless the answer is the same for all sizes.
bool isAtLeast(GraphBuilder& builder, const Size& left, const Size& right)
{
    const auto isSure = [&](const Size& a, const Size& b) {
        return (a - b).isNonNegative() || (builder.isNonNegative(a) && b.fixed() && b.fixed() <= 0);
    };
    if (isSure(left, right)) {
        return true;
    }
    require(isSure(right, left + 1) ||
            (builder.isNonNegative(right) && left.fixed() && left.fixed() < 0));
    return false;
}

auto sizeComparison(bool (*test)(GraphBuilder&, const Size&, const Size&))
{
    return [=](Call& c) {
        return elementByElement(c, 2, [&](const Numbers& x) {
            return Number(test(c.builder(), x[0].size, x[1].size) ? 1 : 0);
        });
    };
}

bool areEqual(GraphBuilder& builder, const Size& a, const Size& b)
{
    const auto isNegative = [](const Size& size) { return size.fixed() && size.fixed() < 0; };
    if ((isNegative(a) && builder.isNonNegative(b)) ||
        (isNegative(b) && builder.isNonNegative(a))) {
        return false;
    }
    return isAtLeast(builder, a, b) && isAtLeast(builder, b, a);
}

Numbers lengthsOf(Call& c, int64_t start, int64_t end)
{
    const int64_t rank = c[0]->rank();
    const auto bound = [&](int64_t axis) {
        return std::clamp<int64_t>(axis < 0 ? axis + rank : axis, 0, rank);
    };
    Numbers lengths;
    for (int64_t axis = bound(start); axis < bound(end); ++axis) {
        lengths.push_back(c.builder().lengthOf(c[0], axis));
    }
    return lengths;
}

Ref productOfNumbers(Call& c, const Numbers& numbers)
{
    Number product = 1;
    for (const Number& number : numbers) {
        product = product.size == 1 ? number : c.builder().compute("mul", product, number);
    }
    return c.give({product});
}

Ref gatheredNumbers(Call& c)
{
    const Numbers all = c.numbers(0);
    Numbers picked;
    for (const int64_t index : c.integers("indices", 1, {})) {
        picked.push_back(all.at(index < 0 ? index + std::ssize(all) : index));
    }
    return c.give(picked);
}

Ref slicedNumbers(Call& c)
{
    const Numbers all = c.numbers(0);
    require(c.integers("steps", 4, {1}) == Shape{1});
    const auto bound = [&](const char* name, size_t input) {
        const int64_t place = c.integers(name, input, {}).at(0);
        return std::clamp<int64_t>(place < 0 ? place + std::ssize(all) : place, 0, std::ssize(all));
    };
    const int64_t start = bound("starts", 1);
    return c.give({all.begin() + start, all.begin() + std::max(start, bound("ends", 2))});
}

Ref joinedNumbers(Call& c)
{
    Numbers all;
    for (size_t i = 0; i < c.inputs().size(); ++i) {
        std::ranges::copy(c.numbers(i), std::back_inserter(all));
    }
    return c.give(all);
}

Refs splitNumbers(Call& c)
{
    const Numbers all = c.numbers(0);
    Refs parts;
    int64_t start = 0;
    for (const Ref& result : c.results()) {
        const int64_t end = start + fixedOf(result->size(0));
        require(start <= end && end <= std::ssize(all) && result->type == onnx::TensorProto::INT64);
        parts.push_back(integersOf({all.begin() + std::exchange(start, end), all.begin() + end}));
    }
    return parts;
}

Ref sameNumbers(Call& c)
{
    require(c[0]->numbers && c.result()->isPlain() &&
            productOf(c.result()->shape()) == std::ssize(c.numbers(0)));
    return c.give(c.numbers(0));
}

} // namespace

Converters arithmeticOfSizes()
{
    return {
        {"Shape",
         [](Call& c) {
             return c.give(lengthsOf(c, c.integer("start", 0), c.integer("end", c[0]->rank())));
         }},
        {"Size", [](Call& c) { return productOfNumbers(c, lengthsOf(c, 0, c[0]->rank())); }},
        {"ReduceProd",
         [](Call& c) {
             require(c.integer("noop_with_empty_axes", 0) == 0);
             return productOfNumbers(c, c.numbers(0));
         }},
        {"Gather", gatheredNumbers},
        {"Slice", slicedNumbers},
        {"Concat", joinedNumbers},
        {"Split", splitNumbers},
        {"Cast", sameNumbers},
        {"Reshape", sameNumbers},
        {"Squeeze", sameNumbers},
        {"Unsqueeze", sameNumbers},
        {"Add", sizeOperation("add")},
        {"Sub", sizeOperation("sub")},
        {"Mul", sizeOperation("mul")},
        {"Div", sizeOperation("floordiv")},
        {"Mod", sizeOperation("mod")},
        {"Neg",
         [](Call& c) {
             return elementByElement(
                 c, 1, [&](const Numbers& x) { return c.builder().compute("sub", 0, x[0]); });
         }},
        {"Abs",
         [](Call& c) {
             return elementByElement(c, 1, [&](const Numbers& x) {
                 return isAtLeast(c.builder(), x[0].size, 0) ? x[0]
                                                             : c.builder().compute("sub", 0, x[0]);
             });
         }},
        {"Max",
         [](Call& c) {
             return elementByElement(c, 2, [&](const Numbers& x) {
                 return x[isAtLeast(c.builder(), x[0].size, x[1].size) ? 0 : 1];
             });
         }},
        {"Min",
         [](Call& c) {
             return elementByElement(c, 2, [&](const Numbers& x) {
                 return x[isAtLeast(c.builder(), x[0].size, x[1].size) ? 1 : 0];
             });
         }},
        {"Where",
         [](Call& c) {
             return elementByElement(
                 c, 3, [](const Numbers& x) { return x[fixedOf(x[0].size) != 0 ? 1 : 2]; });
         }},
        {"Equal", sizeComparison(areEqual)},
        {"GreaterOrEqual", sizeComparison(isAtLeast)},
        {"LessOrEqual", sizeComparison([](GraphBuilder& b, const Size& x, const Size& y) {
             return isAtLeast(b, y, x);
         })},
        {"Less", sizeComparison([](GraphBuilder& b, const Size& x, const Size& y) {
             return !isAtLeast(b, x, y);
         })},
        {"Greater", sizeComparison([](GraphBuilder& b, const Size& x, const Size& y) {
             return !isAtLeast(b, y, x);
         })},
    };
}

} // namespace bitpress::importing
