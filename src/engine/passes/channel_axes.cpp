#include "engine/passes/channel_axes.h"

#include <algorithm>
#include <span>

namespace bitpress {
namespace {

/// A product of sizes: its fixed factor, and the expressions of the others.
struct SizeProduct {
    int64_t factor = 1;
    std::multiset<std::string> symbols;

    static SizeProduct of(std::span<const Symbolic> sizes)
    {
        SizeProduct product;
        for (const Symbolic& size : sizes) {
            product.factor *= size.fixed().value_or(1);
            if (!size.fixed()) {
                product.symbols.insert(size.expression);
            }
        }
        return product;
    }
};

std::optional<MovedAxis> throughReshape(std::span<const Symbolic> from,
                                        std::span<const Symbolic> to, int64_t axis)
{
    const SizeProduct stride = SizeProduct::of(from.subspan(axis + 1));
    const int64_t span = stride.factor * from[axis].fixed().value_or(0);
    // The result's axes that lie within the same span of memory, the outermost first.
    std::vector<std::pair<int64_t, int64_t>> parts;
    for (int64_t i = 0; i < std::ssize(to); ++i) {
        const SizeProduct own = SizeProduct::of(to.subspan(i + 1));
        const int64_t length = to[i].fixed().value_or(0);
        const bool begins = own.factor * length == span;
        if (own.symbols == stride.symbols && length > 1 && (begins || !parts.empty()) &&
            own.factor * length > stride.factor) {
            parts.emplace_back(i, own.factor);
        }
    }
    if (parts.empty() || span == 0) {
        return std::nullopt;
    }
    if (parts.size() == 1) {
        return stride.factor % parts[0].second == 0
                   ? std::optional(MovedAxis{parts[0].first, stride.factor / parts[0].second})
                   : std::nullopt;
    }
    // The heads come just before their size, also if query, key and value are packed before them.
    const auto [heads, headStride] = parts[parts.size() - 2];
    return parts.back().second == stride.factor
               ? std::optional(MovedAxis{heads, 1, headStride / stride.factor})
               : std::nullopt;
}

/// The axes that an operator selects from or reduces; nothing if they are not literal.
std::optional<Shape> axesNamedBy(const Node& node, int64_t rank)
{
    const Argument* given = node.find("dim");
    if (given != nullptr && !given->references().empty()) {
        return std::nullopt;
    }
    Shape axes = given != nullptr && given->as<ArgumentList>() != nullptr
                     ? node.integers("dim")
                     : Shape{node.integer("dim", 0)};
    for (int64_t& axis : axes) {
        axis = (axis + rank) % rank;
    }
    return axes;
}

/// How many of the last axes a pool, a resize or a padding works on; 0 for any other node.
int64_t spatialAxesOf(const Node& node)
{
    const std::string op = node.op();
    if (op == "aten.pad" || op == "aten.constant_pad_nd") {
        return (std::ssize(node.find("pad")->as<ArgumentList>()->items) + 1) / 2;
    }
    const size_t digit = op.find_first_of("123");
    const bool isSpatial =
        op.find("_pool") != std::string::npos || op.starts_with("aten.upsample_");
    return isSpatial && digit != std::string::npos ? op[digit] - '0' : 0;
}

bool isAmong(const Node& node, const std::set<std::string_view>& names)
{
    const std::string op = node.op();
    return op.starts_with("aten.") && names.contains(std::string_view(op).substr(5));
}

} // namespace

bool isElementwise(const Node& node)
{
    static const std::set<std::string_view> names{
        "_to_copy",   "abs",         "add",        "alias",       "clamp",     "clamp_max",
        "clamp_min",  "clone",       "contiguous", "detach",      "div",       "elu",
        "erf",        "exp",         "gelu",       "hardsigmoid", "hardswish", "hardtanh",
        "leaky_relu", "masked_fill", "maximum",    "minimum",     "mish",      "mul",
        "neg",        "pow",         "relu",       "relu6",       "rsub",      "selu",
        "sigmoid",    "silu",        "softplus",   "square",      "sub",       "tanh",
        "to",         "where"};
    return isAmong(node, names);
}

std::optional<MovedAxis> followAxis(const Node& node, const Graph& graph, int64_t axis)
{
    const auto input = graph.tensors.find(node.valueOf("self"));
    const auto result = graph.tensors.find(node.result());
    if (input == graph.tensors.end() || result == graph.tensors.end()) {
        return std::nullopt;
    }
    const int64_t rank = input->second.rank();
    const int64_t added = result->second.rank() - rank;
    const auto at = [](int64_t place, bool holds = true) {
        return holds ? std::optional(MovedAxis{place}) : std::nullopt;
    };
    if (isAmong(node, {"view", "reshape", "_unsafe_view", "flatten", "squeeze", "unsqueeze"})) {
        return throughReshape(input->second.sizes, result->second.sizes, axis);
    }
    if (node.op() == "aten.transpose") {
        const int64_t first = (node.integer("dim0", 0) + rank) % rank;
        const int64_t second = (node.integer("dim1", 0) + rank) % rank;
        return at(axis == first || axis == second ? first + second - axis : axis);
    }
    if (node.op() == "aten.permute") {
        const Shape order = node.integers("dims");
        return at(std::ranges::find(order, axis, [&](int64_t i) { return (i + rank) % rank; }) -
                  order.begin());
    }
    if (node.op() == "aten.expand") {
        return at(axis + added, input->second.sizes[axis].fixed() != 1);
    }
    if (const int64_t spatial = spatialAxesOf(node); spatial > 0) {
        return at(axis, axis < rank - spatial);
    }
    const bool reduces = isAmong(node, {"mean", "sum", "amax"}) && node.find("dim") != nullptr;
    if (!reduces && !isAmong(node, {"slice", "select", "unbind", "softmax", "_softmax"})) {
        return std::nullopt;
    }
    const Shape named = axesNamedBy(node, rank).value_or(Shape());
    const int64_t before = std::ranges::count_if(named, [&](int64_t own) { return own < axis; });
    return at(added < 0 ? axis - before : axis,
              !named.empty() && std::ranges::count(named, axis) == 0);
}

} // namespace bitpress
