// A decoder's attention to its own tokens, as ONNX Runtime's GroupQueryAttention. That one kernel
// also extends the cache, and repeats no shared head. The nodes that it replaces have been lowered
// already, and are dropped once nothing reads them.

#include "engine/backends/onnx/builder.h"
#include "engine/graph/cache.h"

#include <algorithm>
#include <limits>

namespace bitpress::lowering {
namespace {

/// Ends the name under which the kernel's own result, with joined heads, is bound.
constexpr const char* withJoinedHeads = "/joined";

/// The node that appends to a cache input, for keys or values whose heads may be repeated.
const Node* appendingNode(Builder& b, const char* argument)
{
    Trail states = b.trail(argument).through({"aten.contiguous"});
    const Trail spread = states.before({"aten.reshape", "aten.view"}).before({"aten.expand"});
    if (spread.before({"aten.unsqueeze"}) && spread.node()->integer("dim", 0) == 2) {
        states = spread.before({"aten.unsqueeze"});
    }
    const Trail past = states.before({"aten.cat"});
    const bool extendsInput = past && past.node() == nullptr && past.sizes().size() == 4 &&
                              states.node()->reads().size() == 2 &&
                              b.flow().isOutput(states.value());
    return extendsInput ? states.node() : nullptr;
}

/// [batch, heads, tokens, width] as [batch, tokens, heads × width].
std::string joinedHeads(Builder& b, const Trail& heads)
{
    const Trail split = heads.beforeSwapOfHeads();
    if (const Trail whole = split.before({"aten.view", "aten.reshape"});
        whole && whole.sizes().size() == 3 && whole.sizes()[0].sameAs(heads.sizes()[0]) &&
        whole.sizes()[1].sameAs(heads.sizes()[2])) {
        return b.nameOf(whole.value());
    }
    const std::string tokensFirst =
        split ? b.nameOf(split.value()) : b.transpose(b.nameOf(heads.value()), 4, 1, 2);
    return b.add("Reshape", {tokensFirst, b.integers({0, 0, -1})});
}

/// Whether the factors are [batch, 1, tokens, width], with two equal halves along the last axis.
bool suitsRotaryKernel(const Trail& factors, const Trail& heads)
{
    const Trail halves =
        factors.through({"aten.unsqueeze", "aten.to", "aten.mul", "aten.cos", "aten.sin"});
    const Trail half = halves.before({"aten.cat"});
    return half && half.value() == halves.before({"aten.cat"}, 1).value() &&
           halves.node()->integer("dim", 0) == -1 && halves.node()->reads().size() == 2 &&
           factors.sizes().size() == 4 && factors.sizes()[1].fixed() == 1 &&
           std::ranges::all_of(std::initializer_list{0, 2, 3}, [&](int axis) {
               return factors.sizes()[axis].sameAs(heads.sizes()[axis]);
           });
}

/// Whether `part` is the first or the second half of `whole` along the last axis.
bool isHalfOf(const Trail& part, const Trail& whole, bool isSecond)
{
    const int64_t half = whole.sizes().back().fixed().value_or(0) / 2;
    return part.before({"aten.slice"}).value() == whole.value() &&
           part.node()->reads().size() == 1 && part.sizes().back().fixed() == half &&
           part.node()->integer("start", 0) == (isSecond ? half : 0) &&
           part.node()->integer("step", 1) == 1;
}

/// `joinedHeads`, with x × cos + cat(-second half, first half) × sin as one kernel.
std::string rotatedHeads(Builder& b, const Trail& heads)
{
    const Trail plain = heads.before({"aten.add"}).before({"aten.mul"});
    const Trail cosines = heads.before({"aten.add"}).before({"aten.mul"}, 1);
    const Trail swapped = heads.before({"aten.add"}, 1).before({"aten.mul"});
    const Trail sines = heads.before({"aten.add"}, 1).before({"aten.mul"}, 1);
    if (!plain || !cosines || !sines || heads.node()->number("alpha", 1) != 1 ||
        !isHalfOf(swapped.before({"aten.cat"}).before({"aten.neg"}), plain, true) ||
        !isHalfOf(swapped.before({"aten.cat"}, 1), plain, false) ||
        !suitsRotaryKernel(cosines, heads) || !suitsRotaryKernel(sines, heads)) {
        return joinedHeads(b, heads);
    }
    // The tables have a row for each new token, so any way of computing the angles is kept. The
    // attention kernel can rotate too, but only by one table for all positions.
    const int64_t half = *heads.sizes()[3].fixed() / 2;
    const auto tableOf = [&](const Trail& factors) {
        const std::string first =
            b.slice(b.nameOf(factors.value()), 3, b.integers({0}), b.integers({half}));
        return b.add("Reshape", {first, b.integers({-1, half})});
    };
    const std::string tokens = b.nameOf(b.model().inputValues().at(0));
    const std::string rows =
        b.add("Reshape", {b.range(b.add("Size", {tokens})), b.add("Shape", {tokens})});
    std::string rotated =
        b.add("RotaryEmbedding", {joinedHeads(b, plain), rows, tableOf(cosines), tableOf(sines)});
    b.markRuntimeOperator();
    return rotated;
}

bool suitsGroupQueryKernel(Builder& b, const Node& keys)
{
    const TensorInfo& query = b.info("query");
    const std::vector<Symbolic>& all = b.source().tensors.at(keys.result()).sizes;
    const int64_t width = query.sizes.back().fixed().value_or(1);
    if (b.node().find("attn_mask") == nullptr || query.rank() != 4 ||
        query.dtype != DType::Float32 || width % 8 != 0 || !query.sizes[1].fixed() ||
        !all[1].fixed() || b.info("value").sizes.back().fixed() != width) {
        return false;
    }
    const std::vector<Symbolic>& mask = b.info("attn_mask").sizes;
    return mask.size() == 4 && mask[2].sameAs(query.sizes[2]) && mask[3].sameAs(all[2]);
}

/// The model's own mask as a bias, so that padding on either side and sliding windows are kept.
std::string attentionBias(Builder& b)
{
    const std::string lowest = b.scalar(std::numeric_limits<float>::lowest(), DType::Float32);
    return b.info("attn_mask").dtype == DType::Bool
               ? b.add("Where", {b.tensor("attn_mask"), b.scalar(0, DType::Float32), lowest})
               : b.add("Max", {b.tensor("attn_mask"), lowest});
}

} // namespace

std::string cachedAttention(Builder& b, double scale)
{
    if (b.settings().standardOperatorsOnly || !takesCache(b.model())) {
        return {};
    }
    const Node* keys = appendingNode(b, "key");
    const Node* values = appendingNode(b, "value");
    if (keys == nullptr || values == nullptr || !suitsGroupQueryKernel(b, *keys)) {
        return {};
    }
    const Trail query = b.trail("query");
    const int64_t heads = *query.sizes()[1].fixed();
    const std::string bias = attentionBias(b);
    const std::string total = b.cast(b.lengthOf(bias, 3), DType::Int64, DType::Int32);
    const std::string lastPlaces =
        b.add("Expand", {b.add("Sub", {total, b.scalar(1, DType::Int32)}),
                         b.shapeOf(b.nameOf(b.model().inputValues().at(0)), 0, 1)});
    const std::vector<std::string> results = b.addWithOutputs(
        3, "GroupQueryAttention",
        {rotatedHeads(b, query), rotatedHeads(b, query.to(keys->reads()[1].name)),
         joinedHeads(b, query.to(values->reads()[1].name)), b.nameOf(keys->reads()[0].name),
         b.nameOf(values->reads()[0].name), lastPlaces, total, "", "", "", bias},
        {{"num_heads", heads},
         {"kv_num_heads", *b.source().tensors.at(keys->result()).sizes[1].fixed()},
         {"scale", static_cast<float>(scale)}});
    b.markRuntimeOperator();
    b.bind(keys->result(), results[1]);
    b.bind(values->result(), results[2]);
    b.bind(b.node().result() + withJoinedHeads, results[0]);
    return b.transpose(b.add("Reshape", {results[0], b.integers({0, 0, heads, -1})}), 4, 1, 2);
}

std::string joinedAttention(Builder& b)
{
    const Trail attended = b.trail("self").beforeSwapOfHeads();
    const std::vector<Symbolic>& sizes = b.resultInfo().sizes;
    const bool joinsHeads = attended && b.isBound(attended.value() + withJoinedHeads) &&
                            sizes.size() == 3 && sizes[0].sameAs(attended.sizes()[0]) &&
                            sizes[1].sameAs(attended.sizes()[2]);
    return joinsHeads ? b.nameOf(attended.value() + withJoinedHeads) : "";
}

} // namespace bitpress::lowering
