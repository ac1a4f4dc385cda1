// Kernels for graph/qdq.h. PyTorch's operators follow its Python arithmetic, step for step.

#include "engine/graph/layers.h"
#include "engine/graph/qdq.h"
#include "engine/runtime/aten.h"
#include "engine/runtime/kernel.h"
#include "engine/runtime/one_pass_rounding.h"

#include <algorithm>

namespace bitpress {
namespace {

/// A kernel's arguments by name.
class Call {
public:
    Call(const std::vector<std::string>& names, const Values& values)
        : m_names(names), m_values(values)
    {
    }

    c10::IValue operator[](std::string_view name) const
    {
        const auto found = std::ranges::find(m_names, name);
        return found == m_names.end() ? c10::IValue() : m_values[found - m_names.begin()];
    }

    /// Some overloads pass the numbers as tensors.
    c10::Scalar scalar(std::string_view name) const
    {
        const c10::IValue value = (*this)[name];
        return value.isTensor() ? value.toTensor().item() : value.toScalar();
    }

    /// The named argument, reshaped to broadcast along the input's channel axis.
    at::Tensor perChannel(std::string_view name) const
    {
        const int64_t rank = (*this)["input"].toTensor().dim();
        Shape shape(rank, 1);
        shape.at(c10::maybe_wrap_dim((*this)["axis"].toInt(), rank)) = -1;
        return (*this)[name].toTensor().view(shape);
    }

    at::Tensor inputAsFloat() const
    {
        const c10::IValue wanted = (*this)["out_dtype"];
        return (*this)["input"].toTensor().to(wanted.isNone() ? at::kFloat : wanted.toScalarType(),
                                              /*non_blocking=*/false, /*copy=*/true);
    }

    bool givesFloat32() const
    {
        const c10::IValue wanted = (*this)["out_dtype"];
        return wanted.isNone() || wanted.toScalarType() == at::kFloat;
    }

    onePass::Grid grid() const
    {
        return {scalar("scale").toDouble(), scalar("zero_point").toLong()};
    }

private:
    const std::vector<std::string>& m_names;
    const Values& m_values;
};

at::Tensor quantizePerTensor(const Call& call)
{
    if (call["dtype"].toScalarType() == at::kByte) {
        if (at::Tensor codes = onePass::quantize(call["input"].toTensor(), call.grid(),
                                                 call.scalar("quant_min").toLong(),
                                                 call.scalar("quant_max").toLong());
            codes.defined()) {
            return codes;
        }
    }
    return call["input"]
        .toTensor()
        .to(at::kFloat)
        .mul(1.0 / call.scalar("scale").toDouble())
        .round_()
        .add_(call.scalar("zero_point"))
        .clamp_(call.scalar("quant_min"), call.scalar("quant_max"))
        .to(call["dtype"].toScalarType());
}

at::Tensor dequantizePerTensor(const Call& call)
{
    if (call.givesFloat32()) {
        if (at::Tensor values = onePass::dequantize(call["input"].toTensor(), call.grid());
            values.defined()) {
            return values;
        }
    }
    return call.inputAsFloat().sub_(call.scalar("zero_point")).mul_(call.scalar("scale"));
}

at::Tensor quantizePerChannel(const Call& call)
{
    return call.inputAsFloat()
        .mul(call.perChannel("scales").reciprocal())
        .round_()
        .add_(call.perChannel("zero_points"))
        .clamp_(call.scalar("quant_min"), call.scalar("quant_max"))
        .to(call["dtype"].toScalarType());
}

at::Tensor dequantizePerChannel(const Call& call)
{
    const c10::IValue zeroPoints = call["zero_points"];
    if (call.givesFloat32() && call["axis"].toInt() == 0 &&
        (zeroPoints.isNone() || !zeroPoints.toTensor().any().item().toBool())) {
        if (at::Tensor values =
                onePass::scaleRows(call["input"].toTensor(), call["scales"].toTensor());
            values.defined()) {
            return values;
        }
    }
    at::Tensor values = call.inputAsFloat();
    if (!zeroPoints.isNone()) {
        values.sub_(call.perChannel("zero_points").to(values.scalar_type()));
    }
    return values.mul_(call.perChannel("scales"));
}

Values chooseScale(const Call& call)
{
    const auto [lowest, highest] = call["input"].toTensor().aminmax();
    const at::Tensor low = lowest.clamp_max(0);
    const int64_t first = call["quant_min"].toInt();
    const int64_t last = call["quant_max"].toInt();
    const at::Tensor scale =
        highest.clamp_min(0).sub(low).div(last - first).clamp_min(call.scalar("eps")).reshape({1});
    return {scale.to(at::kDouble),
            low.div(scale).round().neg().add(first).clamp(first, last).to(at::kLong)};
}

at::Tensor scaledRows(const at::Tensor& codes, const at::Tensor& scales)
{
    const at::Tensor rows = onePass::scaleRows(codes, scales);
    return rows.defined() ? rows : codes.to(at::kFloat).mul_(scales.unsqueeze(1));
}

at::Tensor nibblesOf(const at::Tensor& bytes)
{
    const at::Tensor values = bytes.new_empty({bytes.numel(), 2}, at::kFloat);
    values.select(1, 0).copy_(bytes.bitwise_and(15).flatten());
    values.select(1, 1).copy_(bytes.bitwise_right_shift(4).flatten());
    Shape shape = bytes.sizes().vec();
    shape.back() *= 2;
    return values.view(shape);
}

at::Tensor unpack(const Call& call)
{
    Shape size;
    for (const c10::IValue& length : call["size"].toListRef()) {
        size.push_back(length.toInt());
    }
    const int64_t width = countOf(size) / size[0];
    const std::optional<at::Tensor> indices = call["indices"].toOptional<at::Tensor>();
    if (indices) {
        size.erase(size.begin());
        size.insert(size.begin(), indices->sizes().begin(), indices->sizes().end());
    }
    const auto rowsOf = [&](const char* name) {
        const at::Tensor all = call[name].toTensor();
        return indices ? all.index_select(0, indices->flatten()) : all;
    };
    const at::Tensor codes = rowsOf("codes");
    if (codes.scalar_type() == at::kChar && call["scales"].toTensor().dim() == 2) {
        const at::Tensor scales = rowsOf("scales").flatten();
        const at::Tensor groups = scaledRows(codes.view({scales.numel(), -1}), scales);
        if (!call["minimums"].isNone()) {
            groups.sub_(rowsOf("minimums").view({-1, 1}));
        }
        return groups.view(size);
    }
    if (codes.scalar_type() != at::kByte) {
        const at::Tensor rows = call["scales"].isNone()
                                    ? codes.to(at::kFloat).flatten(1)
                                    : scaledRows(codes.flatten(1), rowsOf("scales"));
        if (!call["column_scales"].isNone()) {
            rows.mul_(call["column_scales"].toTensor());
        }
        if (!call["column_offsets"].isNone()) {
            rows.add_(call["column_offsets"].toTensor());
        }
        return rows.view(size);
    }
    if (!qdq::isInt4(DType::UInt8, fromAten(call["scales"].toTensor()).dtype())) {
        const at::Tensor steps = codes.bitwise_xor(qdq::int8Offset).view(at::kChar);
        return scaledRows(steps.flatten(0, 1), rowsOf("scales").to(at::kFloat).flatten())
            .view(size);
    }
    const at::Tensor values = nibblesOf(codes);
    if (call["zero_points"].isNone()) {
        values.sub_(qdq::int4Offset);
    } else {
        values.sub_(nibblesOf(rowsOf("zero_points")).narrow(1, 0, codes.size(1)).unsqueeze(2));
    }
    values.mul_(rowsOf("scales").unsqueeze(2));
    return values.flatten(1).narrow(1, 0, width).contiguous().view(size);
}

at::Tensor roundGroups(const Call& call)
{
    const at::Tensor input = call["input"].toTensor();
    const int64_t width = input.size(-1);
    const int64_t group = call["group_size"].toInt() > 0 ? call["group_size"].toInt() : width;
    Shape shape = input.sizes().vec();
    shape.back() = (width + group - 1) / group * group;
    const at::Tensor padded = input.new_zeros(shape);
    padded.narrow(-1, 0, width).copy_(input);
    const at::Tensor groups = padded.unflatten(-1, {-1, group});
    if (call["asymmetric"].toBool()) {
        const at::Tensor low = groups.amin(-1, true).clamp_max(0);
        const at::Tensor scales =
            groups.amax(-1, true).clamp_min(0).sub(low).div(255).clamp_min(qdq::smallestGroupScale);
        const at::Tensor lowest = low.div(scales).round();
        groups.div_(scales).round_().clamp_(lowest, lowest.add(255)).mul_(scales);
    } else {
        const at::Tensor scales =
            groups.abs().amax(-1, true).div(127).clamp_min(qdq::smallestGroupScale);
        groups.div_(scales).round_().mul_(scales);
    }
    return padded.narrow(-1, 0, width).contiguous();
}

at::Tensor passWeight(const Call& call)
{
    return call["weight"].toTensor().alias();
}

template <typename Result>
KernelFactory byName(Result (*function)(const Call&))
{
    return [function](const Node& node) -> Kernel {
        std::vector<std::string> names;
        names.reserve(node.inputs.size());
        for (const NamedArgument& input : node.inputs) {
            names.push_back(input.name);
        }
        return [function, names](const Values& arguments, const Job&) -> Values {
            if constexpr (std::is_same_v<Result, Values>) {
                return function(Call(names, arguments));
            } else {
                return {function(Call(names, arguments))};
            }
        };
    };
}

} // namespace

Builtins quantizationOperators()
{
    return {
        {"quantized_decomposed.quantize_per_tensor.default", byName(quantizePerTensor)},
        {"quantized_decomposed.quantize_per_tensor.tensor", byName(quantizePerTensor)},
        {"quantized_decomposed.dequantize_per_tensor.default", byName(dequantizePerTensor)},
        {"quantized_decomposed.dequantize_per_tensor.tensor", byName(dequantizePerTensor)},
        {"quantized_decomposed.quantize_per_channel.default", byName(quantizePerChannel)},
        {"quantized_decomposed.dequantize_per_channel.default", byName(dequantizePerChannel)},
        {qdq::chooseScale, byName(chooseScale)},
        {weightOperand, byName(passWeight)},
        {qdq::unpack, byName(unpack)},
        {qdq::roundGroups, byName(roundGroups)},
    };
}

} // namespace bitpress
