#include "engine/conversion/weight_store.h"

#include "engine/core/error.h"
#include "engine/graph/layer_settings.h"
#include "engine/graph/qdq.h"
#include "engine/runtime/aten.h"

#include <algorithm>

namespace bitpress {
namespace {

Tensor asFloat16(const Weight& weight)
{
    const at::Tensor values = toAten(weight.tensor);
    const at::Tensor narrow = values.to(at::kHalf).contiguous();
    if (!values.isfinite().all().item().toBool()) {
        throw std::domain_error("a weight is not finite");
    }
    if (!narrow.isfinite().all().item().toBool()) {
        throw inputError(msg("The weights of %1 are too large for float16.")
                             .with(displayPath(parentPath(weight.name))),
                         msg("Exclude that module, or choose an int8 scheme."));
    }
    return fromAten(narrow);
}

/// Learning may shrink scales until a bias no longer fits int32. Such rows are nearly zero beside
/// their bias, and are rounded again at the smallest scale that does fit.
QuantizedWeight withRoomForBias(const QuantizedWeight& weight, const WeightGrid& grid)
{
    if (!grid.smallestScales) {
        return weight;
    }
    const at::Tensor before = toAten(weight.scales);
    const at::Tensor after = before.maximum(toAten(*grid.smallestScales));
    const at::Tensor codes = toAten(weight.codes).flatten(1).mul(before.div(after).unsqueeze(1));
    return grid.withCodes({weight.codes, fromAten(after)}, fromAten(codes.round()));
}

} // namespace

WeightStore::WeightStore(Model& model, const Plan& plan, InputScale inputScale,
                         RefinedLayers refinement)
    : m_model(model), m_plan(plan), m_inputScale(std::move(inputScale)),
      m_refinement(std::move(refinement))
{
    const auto nodes = model.graph.nodesById();
    for (const PlannedLayer& planned : plan.layers) {
        if (planned.treatment == Treatment::Compressed) {
            const Node& layer = *nodes.at(planned.layer.node);
            m_uses[weightOf(layer).tensor.identity()].push_back({layer, &planned});
        }
    }
}

Weight WeightStore::weightOf(const Node& layer) const
{
    return *m_model.findWeight(layer.valueOf("weight"));
}

QuantizedWeight WeightStore::quantized(const Node& layer) const
{
    const Parts& parts = m_stored.at(weightOf(layer).tensor.identity());
    return {m_model.findWeight(parts.codes)->tensor, m_model.findWeight(parts.scales)->tensor};
}

std::string WeightStore::emitDequantize(const Node& layer, bool forIntegerKernel, Emitter& emitter)
{
    const Weight weight = weightOf(layer);
    auto [entry, isNew] = m_stored.try_emplace(weight.tensor.identity());
    Parts& parts = entry->second;
    if (isNew) {
        try {
            parts = store(layer);
        } catch (const std::domain_error&) {
            throw inputError(msg("The weights of %1 hold NaN or an infinity.")
                                 .with(displayPath(parentPath(weight.name))),
                             msg("Use a checkpoint from before the training diverged."));
        }
        weight.tensor.extent().release();
    }
    const TensorInfo info = describeTensor(DType::Float32, emitter.info(weight.value).sizes);
    if (!forIntegerKernel) {
        const auto ifAny = [](const std::string& value) {
            return value.empty() ? Argument{} : Argument::tensor(value);
        };
        const auto unpack = [&] {
            return emitter.add(qdq::unpack,
                               {{"codes", Argument::tensor(parts.codes)},
                                {"scales", ifAny(emitScales(parts, emitter))},
                                {"zero_points", ifAny(parts.logScales ? parts.zeroPoints : "")},
                                {"column_scales", ifAny(parts.columnScales)},
                                {"column_offsets", ifAny(parts.columnOffsets)},
                                {"minimums", ifAny(parts.minimums)},
                                {"size", integerList(weight.tensor.shape())}},
                               info, parts.codes + "_dq");
        };
        // Other runtimes fuse the unpacking into each call, and a look-up unpacks only its rows.
        if (!m_plan.capabilities().sharedUnpacking || layerKindOf(layer) == LayerKind::Embedding) {
            return unpack();
        }
        std::string& unpacked = m_unpacked[weight.value];
        if (unpacked.empty()) {
            unpacked = unpack();
        }
        return unpacked;
    }
    if (parts.zeroPoints.empty()) {
        parts.zeroPoints = zeroPointsFor(weight);
    }
    return emitter.add(qdq::dequantizeChannels,
                       {{"input", Argument::tensor(parts.codes)},
                        {"scales", Argument::tensor(parts.scales)},
                        {"zero_points", Argument::tensor(parts.zeroPoints)},
                        {"axis", {int64_t{0}}},
                        {"quant_min", {-parts.limit}},
                        {"quant_max", {parts.limit}},
                        {"dtype", {DType::Int8}}},
                       info, parts.codes + "_dq");
}

/// Runtimes fold these nodes into a constant as they load the file.
std::string WeightStore::emitScales(const Parts& parts, Emitter& emitter)
{
    if (!parts.logScales) {
        return parts.scales;
    }
    std::string logs =
        emitter.apply("aten._to_copy.default", parts.scales, {{"dtype", {DType::Float32}, true}},
                      describeTensor(DType::Float32, emitter.info(parts.scales).sizes));
    logs = emitter.apply("aten.mul.Tensor", logs, {{"other", {parts.logScales->step}}});
    logs = emitter.apply("aten.add.Tensor", logs, {{"other", {parts.logScales->offset}}});
    return emitter.apply("aten.exp.default", logs);
}

/// Inductor needs zero points even though they are all 0. Those of equal length share one tensor.
std::string WeightStore::zeroPointsFor(const Weight& weight)
{
    const int64_t channels = weight.tensor.shape()[0];
    return m_model.addWeight(
        weight.name + "_zero_point", Weight::Kind::Buffer,
        m_zeros.try_emplace(channels, DType::Int64, Shape{channels}).first->second);
}

std::optional<Tensor> WeightStore::smallestScalesFor(const Weight& weight) const
{
    std::optional<Tensor> floors;
    for (const auto& [layer, planned] : m_uses.at(weight.tensor.identity())) {
        const Weight* bias = m_model.findWeight(layer.valueOf("bias"));
        if (planned->scheme == Scheme::Int8Static && bias != nullptr &&
            bias->tensor.shape() == Shape{weight.tensor.shape()[0]}) {
            const Tensor fitting = scalesThatFitBias(bias->tensor, m_inputScale(layer));
            if (floors) {
                std::ranges::transform(fitting.values<float>(), floors->values<float>(),
                                       fitting.values<float>().begin(), std::ranges::max);
            }
            floors = fitting;
        }
    }
    return floors;
}

int64_t WeightStore::multiplicationsBy(const Node& layer) const
{
    return std::ranges::count_if(m_uses.at(weightOf(layer).tensor.identity()),
                                 [](const Use& use) { return use.planned->hasRoundedProduct(); });
}

bool WeightStore::isMultipliedAlike(const Node& layer) const
{
    return std::ranges::all_of(m_uses.at(weightOf(layer).tensor.identity()), [&](const Use& use) {
        return use.layer.id == layer.id || !use.planned->hasRoundedProduct() ||
               (use.layer.target == layer.target && !hasFreeSettings(use.layer) &&
                use.layer.integer("groups", 1) == layer.integer("groups", 1));
    });
}

std::optional<StandardizedColumns> WeightStore::unevenColumnsOf(const Weight& weight) const
{
    const bool onlyUnpacked =
        std::ranges::all_of(m_uses.at(weight.tensor.identity()), [](const Use& use) {
            return use.planned->scheme == Scheme::Int8WeightOnly && !use.planned->pruning.zeroes;
        });
    return onlyUnpacked ? standardizeUnevenColumns(weight.tensor) : std::nullopt;
}

/// One copy serves every use of the weight, so the grid must suit them all. The plan guarantees
/// that the uses agree on the `WeightForm`.
std::optional<WeightGrid> WeightStore::gridOf(const Node& layer) const
{
    const Weight weight = weightOf(layer);
    const std::vector<Use>& uses = m_uses.at(weight.tensor.identity());
    const PlannedLayer& first = *uses.front().planned;
    if (weightFormOf(first.scheme) == WeightForm::Float16 || unevenColumnsOf(weight)) {
        return std::nullopt;
    }
    if (const BlockType* type = blockTypeOf(first.scheme)) {
        return WeightGrid::of(*type);
    }
    if (weightFormOf(first.scheme) == WeightForm::Int4) {
        return WeightGrid{.form = WeightForm::Int4,
                          .limit = qdq::int4Offset - 1,
                          .groupSize = m_plan.targetOf(first)->groupSize,
                          .int4Form = m_plan.int4Form()};
    }
    const bool onKernel = std::ranges::any_of(
        uses, [&](const Use& use) { return m_plan.runsOnInt8Kernel(*use.planned); });
    if (first.int8Group > 0) {
        return WeightGrid{.groupSize = first.int8Group};
    }
    WeightGrid grid = onKernel ? kernelGridOf(m_plan) : WeightGrid();
    if (grid.safePairs && m_plan.capabilities().pairsNeedEvenChannels &&
        weight.tensor.shape()[1] % 2 != 0) {
        grid = {.limit = reducedWeightLimit};
    }
    grid.smallestScales = smallestScalesFor(weight);
    // The LSTM kernel applies this matrix's scales at every step; one for each row costs 12%.
    if (std::ranges::any_of(uses, [&](const Use& use) {
            return use.planned->layer.isRecurrence && m_plan.runsOnInt8Kernel(*use.planned);
        })) {
        const at::Tensor scales = toAten(grid.nearest(weight.tensor).scales);
        grid.smallestScales = fromAten(scales.max().expand_as(scales).contiguous());
    }
    return grid;
}

WeightStore::Parts WeightStore::store(const Node& layer)
{
    const Weight weight = weightOf(layer);
    const auto add = [&](const char* suffix, const Tensor& tensor) {
        return m_model.addWeight(weight.name + suffix, Weight::Kind::Buffer, tensor);
    };
    if (const std::optional<WeightGrid> grid = gridOf(layer)) {
        const std::vector<Use>& uses = m_uses.at(weight.tensor.identity());
        const auto refined = std::ranges::find_if(
            uses, [&](const Use& use) { return m_refinement.contains(use.layer.id); });
        QuantizedWeight codes =
            refined != uses.end()
                ? withRoomForBias(m_refinement.at(refined->layer.id).weight, *grid)
                : grid->nearest(weight.tensor);
        if (grid->blocks != nullptr) {
            return {.codes = add("_codes", codes.codes),
                    .scales = add("_scale", codes.scales),
                    .minimums = codes.minimums ? add("_minimum", *codes.minimums) : ""};
        }
        if (const int64_t group = uses.front().planned->int8Group; group > 0) {
            const at::Tensor bytes = toAten(codes.codes).view(at::kByte);
            codes.codes = fromAten(bytes.bitwise_xor(qdq::int8Offset).unflatten(1, {-1, group}));
            codes.scales = codes.scales.as(DType::BFloat16);
        }
        if (codes.zeroPoints) {
            const LogScales scales = LogScales::of(codes.scales);
            return {.codes = add("_int4", codes.codes),
                    .scales = add("_scale", scales.codes),
                    .zeroPoints = add("_zero_point", packNibbles(*codes.zeroPoints)),
                    .logScales = scales};
        }
        return {add(grid->form == WeightForm::Int4 ? "_int4" : "_int8", codes.codes),
                add("_scale", codes.scales), "", grid->limit};
    }
    if (const auto columns = unevenColumnsOf(weight)) {
        const QuantizedWeight codes = quantizeWeight(columns->standardized, fullWeightLimit);
        return {.codes = add("_int8", codes.codes),
                .scales = add("_scale", codes.scales),
                .columnScales = add("_column_scale", columns->scales),
                .columnOffsets = columns->offsets ? add("_column_offset", *columns->offsets) : ""};
    }
    return {add("_float16", asFloat16(weight))};
}

} // namespace bitpress
