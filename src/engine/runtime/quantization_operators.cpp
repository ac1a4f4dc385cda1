// PyTorch's quantized_decomposed operators, with the same arithmetic in the same order.

#include "engine/runtime/aten.h"
#include "engine/runtime/kernel.h"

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

    /// Shaped to broadcast along the input's channel axis.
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

private:
    const std::vector<std::string>& m_names;
    const Values& m_values;
};

at::Tensor quantizePerTensor(const Call& call)
{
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
    at::Tensor values = call.inputAsFloat();
    if (!call["zero_points"].isNone()) {
        values.sub_(call.perChannel("zero_points").to(values.scalar_type()));
    }
    return values.mul_(call.perChannel("scales"));
}

KernelFactory byName(at::Tensor (*function)(const Call&))
{
    return [function](const Node& node) -> Kernel {
        std::vector<std::string> names;
        names.reserve(node.inputs.size());
        for (const NamedArgument& input : node.inputs) {
            names.push_back(input.name);
        }
        return [function, names](const Values& arguments, const Job&) -> Values {
            return {function(Call(names, arguments))};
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
    };
}

} // namespace bitpress
