// Padding with a constant, or with the input's own values.

#include "engine/backends/onnx/builder.h"

namespace bitpress::lowering {
namespace {

/// ONNX has the mode "wrap" only from opset 19 on.
std::string wrapped(Builder& b, const std::vector<Argument>& pairs)
{
    std::string value = b.tensor("self");
    for (size_t i = 0; i + 1 < pairs.size(); i += 2) {
        const int64_t axis = b.info("self").rank() - 1 - static_cast<int64_t>(i / 2);
        if (pairs[i].number().value_or(0) < 0 || pairs[i + 1].number().value_or(0) < 0) {
            throw NoLowering("negative circular padding");
        }
        const std::string length = b.lengthOf(value, axis);
        const std::string steps = b.add(
            "Range", {b.add("Neg", {b.operand(pairs[i], DType::Int64)}),
                      b.add("Add", {length, b.operand(pairs[i + 1], DType::Int64)}), b.integer(1)});
        value = b.add("Gather", {value, b.add("Mod", {steps, length})}, {{"axis", axis}});
    }
    return value;
}

auto pad(const char* argument, const char* usualMode)
{
    return [=](Builder& b) {
        // PyTorch gives (before, after) pairs from the last axis on; ONNX all starts, then all
        // ends.
        const std::vector<Argument>& pairs =
            std::get<ArgumentList>(b.node().find(argument)->value).items;
        const std::string mode = b.node().text("mode", usualMode);
        if (mode == "circular") {
            return wrapped(b, pairs);
        }
        const auto rank = static_cast<size_t>(b.info("self").rank());
        ArgumentList pads{ArgumentList::Kind::SymInts, std::vector(2 * rank, Argument{int64_t{0}})};
        for (size_t i = 0; i < pairs.size(); ++i) {
            pads.items.at((i % 2 * rank) + rank - 1 - (i / 2)) = pairs[i];
        }
        return b.add("Pad", {b.tensor("self"), b.sizes({pads}), asResult(b, "value")},
                     {{"mode", mode == "replicate" ? "edge" : mode}});
    };
}

} // namespace

Lowerings padding()
{
    Lowerings all{
        {"aten.pad", pad("pad", "constant")},
        {"aten.constant_pad_nd", pad("pad", "constant")},
    };
    for (const std::string axes : {"1d", "2d", "3d"}) {
        all["aten.reflection_pad" + axes] = pad("padding", "reflect");
        all["aten.replication_pad" + axes] = pad("padding", "replicate");
    }
    return all;
}

} // namespace bitpress::lowering
