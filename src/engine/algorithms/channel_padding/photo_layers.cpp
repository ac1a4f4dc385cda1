#include "engine/algorithms/channel_padding/photo_layers.h"

#include "engine/graph/emitter.h"
#include "engine/passes/channel_chain.h"
#include "engine/runtime/aten.h"

#include <ATen/ops/constant_pad_nd.h>
#include <ATen/ops/pixel_unshuffle.h>

namespace bitpress {
namespace {

constexpr int64_t colours = 3;
constexpr int64_t blockSide = 2;
/// On smaller photos the two further operators cost what the kernel gains.
constexpr int64_t smallestSideForBlocks = 64;

struct NewOperands {
    std::string input;
    at::Tensor weight;
    /// For each channel of `input`, the colour whose statistics it takes.
    Shape colours;
};

using PhotoRewrite =
    std::function<std::optional<NewOperands>(Node&, const at::Tensor& weight, Emitter&)>;

void rewritePhotoLayers(Prepared& prepared, const PhotoRewrite& rewrite)
{
    Model& model = prepared.model;
    Placement& placement = prepared.placement;
    const Graph before = model.graph;
    const DataFlow flow(before);
    for (Node& node : std::exchange(model.graph.nodes, {})) {
        const std::string input = node.valueOf("input");
        const std::string weight = node.valueOf("weight");
        const bool readsPhoto =
            layerKindOf(node) == LayerKind::Convolution && node.integer("groups", 1) == 1 &&
            placement.integerReads.contains(node.id) && !placement.integerResults.contains(input) &&
            isPrivateWeight(model, flow, weight) && before.tensors.at(input).rank() == 4 &&
            before.tensors.at(weight).rank() == 4 &&
            before.tensors.at(weight).sizes[1].fixed() == colours;
        Emitter emitter(model.graph, node.moduleStack);
        if (const std::optional<NewOperands> changed =
                readsPhoto ? rewrite(node, toAten(model.findWeight(weight)->tensor), emitter)
                           : std::nullopt) {
            replaceWeight(model, weight, fromAten(changed->weight.contiguous()));
            node.set("input", Argument::tensor(changed->input));
            placement.integerReads[node.id] = {changed->input};
            prepared.ranges[changed->input] = prepared.ranges.at(placement.rangeSource(input));
            (prepared.channels[{changed->input, 2}] = prepared.channels.at({input, 2}))
                .select(changed->colours);
        }
        model.graph.nodes.push_back(std::move(node));
    }
}

/// `padding` is as for `constant_pad_nd`: before and after, from the last axis backwards.
std::string emitPadding(Emitter& emitter, const std::string& value, const Shape& padding)
{
    std::vector<Symbolic> sizes = emitter.info(value).sizes;
    for (size_t i = 0; i < padding.size(); ++i) {
        if (Symbolic& size = sizes[sizes.size() - 1 - (i / 2)]; padding[i] != 0) {
            size = {size.fixed().value() + padding[i]};
        }
    }
    return emitter.apply("aten.constant_pad_nd.default", value, {{"pad", integerList(padding)}},
                         describeTensor(DType::Float32, sizes));
}

bool suitsBlocks(const Node& layer, const TensorInfo& input)
{
    const auto areAll = [&](const char* name, int64_t wanted) {
        return std::ranges::all_of(layer.integers(name, {1}),
                                   [=](int64_t n) { return n == wanted; });
    };
    return areAll("stride", blockSide) && areAll("dilation", 1) &&
           std::ranges::all_of(std::span(input.sizes).last(2), [](const Symbolic& side) {
               return side.fixed().value_or(0) >= smallestSideForBlocks;
           });
}

NewOperands inBlocks(Model& model, Node& layer, const at::Tensor& weight, Emitter& emitter)
{
    const std::string photo = layer.valueOf("input");
    const Shape margins = layer.integers("padding", {0});
    std::vector<Symbolic> sizes = emitter.info(photo).sizes;
    Shape ofPhoto;
    Shape ofWeight;
    for (const int64_t axis : {3, 2}) {
        const int64_t side = sizes[axis].fixed().value();
        const int64_t margin = axis == 3 ? margins.back() : margins.front();
        const int64_t taps = (weight.size(axis) + 1) / blockSide;
        const int64_t blocks = ((side + (2 * margin) - weight.size(axis)) / blockSide) + taps;
        ofPhoto.insert(ofPhoto.end(), {margin, (blocks * blockSide) - side - margin});
        ofWeight.insert(ofWeight.end(), {0, (taps * blockSide) - weight.size(axis)});
        sizes[axis] = {blocks};
    }
    // Neighbouring channels are added in pairs that must not saturate; see safe_pairs.h. So each
    // pair has two colours of opposite corners, whose weights are seldom both large.
    const Shape places{0, 11, 4, 3, 8, 7, 1, 10, 5, 2, 9, 6};
    const Tensor order(DType::Int64, {std::ssize(places)});
    std::ranges::copy(places, order.values<int64_t>().begin());
    sizes[1] = {order.count()};
    const std::string blocks =
        emitter.apply("aten.pixel_unshuffle.default", emitPadding(emitter, photo, ofPhoto),
                      {{"downscale_factor", {blockSide}}}, describeTensor(DType::Float32, sizes));
    const std::string index = model.addWeight(
        model.findWeight(layer.valueOf("weight"))->name + "_order", Weight::Kind::Buffer, order);
    layer.set("stride", integerList({1, 1}));
    layer.set("padding", integerList({0, 0}));
    NewOperands changed{emitter.apply("aten.index_select.default", blocks,
                                      {{"dim", {int64_t{1}}}, {"index", Argument::tensor(index)}}),
                        at::pixel_unshuffle(at::constant_pad_nd(weight, ofWeight), blockSide)
                            .index_select(1, toAten(order))};
    for (const int64_t place : places) {
        changed.colours.push_back(place / (blockSide * blockSide));
    }
    return changed;
}

} // namespace

void padColours(Prepared& prepared)
{
    rewritePhotoLayers(prepared, [](Node& layer, const at::Tensor& weight, Emitter& emitter) {
        const Shape padding{0, 0, 0, 0, 0, 1};
        return NewOperands{emitPadding(emitter, layer.valueOf("input"), padding),
                           at::constant_pad_nd(weight, padding),
                           {0, 1, 2, 2}};
    });
}

void moveSpaceToDepth(Prepared& prepared, const Plan& plan)
{
    rewritePhotoLayers(prepared, [&](Node& layer, const at::Tensor& weight, Emitter& emitter) {
        // A pattern of zeros, such as 2:4, would not survive the new order.
        const bool isSparse = std::ranges::any_of(plan.layers, [&](const PlannedLayer& planned) {
            return planned.layer.node == layer.id && planned.pruning.zeroes;
        });
        return !isSparse && weight.size(2) > 1 &&
                       suitsBlocks(layer, emitter.info(layer.valueOf("input")))
                   ? std::optional(inBlocks(prepared.model, layer, weight, emitter))
                   : std::nullopt;
    });
}

} // namespace bitpress
