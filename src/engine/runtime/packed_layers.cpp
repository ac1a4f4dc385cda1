#include "engine/runtime/packed_layers.h"

#include "engine/graph/qdq.h"
#include "engine/runtime/aten.h"
#include "engine/runtime/kernel.h"

#include <ATen/cpu/Utils.h>
#include <ATen/ops/_int_mm.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/full.h>

#include <set>

namespace bitpress {
namespace {

constexpr const char* integerLinear = "bitpress.integer_linear.default";

// Bounds on input features: at::_int_mm is wrong for 1, and int32 sums overflow from about 66,000.
constexpr int64_t narrowestInput = 16;
constexpr int64_t widestInput = 65536;

bool multipliesIntegersWell()
{
    // Tested by running, since the environment can stop oneDNN from using the CPU's VNNI support.
    static const bool well = [] {
        const at::Tensor largest = at::full({narrowestInput, narrowestInput}, INT8_MAX, at::kChar);
        return at::cpu::is_avx512_vnni_supported() &&
               at::_int_mm(largest, largest.t()).min().item().toLong() ==
                   narrowestInput * INT8_MAX * INT8_MAX;
    }();
    return well;
}

bool suitsIntegerKernel(const Node& input, const Node& weight, const Model& model)
{
    const Weight* codes = model.findWeight(weight.valueOf("input"));
    const Weight* zeroPoints = model.findWeight(weight.valueOf("zero_points"));
    return (input.target == qdq::dequantize || input.target == qdq::roundGroups) &&
           weight.target == qdq::dequantizeChannels && weight.integer("axis", 0) == 0 &&
           codes != nullptr && codes->tensor.dtype() == DType::Int8 && codes->tensor.rank() == 2 &&
           codes->tensor.shape()[1] >= narrowestInput && codes->tensor.shape()[1] <= widestInput &&
           zeroPoints != nullptr && !toAten(zeroPoints->tensor).any().item().toBool() &&
           multipliesIntegersWell();
}

void multiplyCodes(const Node& input, const Node& weight, Node& layer)
{
    const auto ifAny = [](const Argument* given) { return given != nullptr ? *given : Argument{}; };
    layer.inputs = {{"input", *input.find("input")},
                    {"scale", ifAny(input.find("scale"))},
                    {"zero_point", ifAny(input.find("zero_point"))},
                    {"weight_codes", *weight.find("input")},
                    {"weight_scales", *weight.find("scales")},
                    {"bias", ifAny(layer.find("bias"))}};
    layer.target = integerLinear;
}

void unpackOnlyRows(const Node& table, Node& lookUp)
{
    const Argument indices = *lookUp.find("indices");
    lookUp.target = table.target;
    lookUp.inputs = table.inputs;
    lookUp.set("indices", indices);
}

/// The input is either quantized, with a scale and zero point, or float and quantized here per row.
Values integerLinearKernel(const Values& arguments, const Job& /*job*/)
{
    const at::Tensor codes = arguments.at(0).toTensor();
    const at::Tensor weight = arguments.at(3).toTensor();
    at::Tensor rows = codes.reshape({-1, codes.size(-1)});
    const bool byRow = arguments.at(1).isNone();
    at::Tensor rowScales;
    if (byRow) {
        rowScales = rows.abs().amax(1, true).div_(INT8_MAX).clamp_min_(qdq::smallestGroupScale);
        rows = rows.div(rowScales).round_().to(at::kChar);
    }
    const int64_t count = rows.size(0);
    const int64_t shift = codes.scalar_type() == at::kByte ? 128 : 0;
    // An extra row filled with the zero point yields the correction to subtract from the others.
    const at::Tensor shifted = at::empty({count + 1, rows.size(1)}, at::kChar);
    shifted.narrow(0, 0, count).copy_(rows.bitwise_xor(shift).view(at::kChar));
    shifted[count].fill_(byRow ? 0 : arguments[2].toInt() - shift);
    const at::Tensor sums = at::_int_mm(shifted, weight.t());
    const at::Tensor result = sums.narrow(0, 0, count).sub_(sums[count]).to(at::kFloat);
    result.mul_(arguments.at(4).toTensor().mul(byRow ? 1 : arguments[1].toDouble()).to(at::kFloat));
    if (byRow) {
        result.mul_(rowScales);
    }
    if (!arguments.at(5).isNone()) {
        result.add_(arguments[5].toTensor());
    }
    Shape shape = codes.sizes().vec();
    shape.back() = weight.size(0);
    return {result.view(shape)};
}

} // namespace

Builtins packedLayerOperators()
{
    return {{integerLinear, [](const Node&) { return integerLinearKernel; }}};
}

Model withPackedLayers(Model model)
{
    if (!isQuantized(model.graph)) {
        return model;
    }
    const Graph source = model.graph;
    const DataFlow before(source);
    std::set<std::string> bypassed;
    for (Node& node : model.graph.nodes) {
        const Node* input = before.producer(node.valueOf("input"));
        const Node* weight = before.producer(node.valueOf("weight"));
        if (weight == nullptr) {
            continue;
        }
        if (node.op() == "aten.embedding" && weight->target == qdq::unpack) {
            unpackOnlyRows(*weight, node);
            bypassed.insert(weight->id);
        } else if (node.op() == "aten.linear" && input != nullptr &&
                   suitsIntegerKernel(*input, *weight, model)) {
            multiplyCodes(*input, *weight, node);
            bypassed.insert({input->id, weight->id});
        }
    }
    const DataFlow after(model.graph);
    const auto nodes = source.nodesById();
    std::erase_if(bypassed,
                  [&](const std::string& id) { return after.isUsed(nodes.at(id)->result()); });
    std::erase_if(model.graph.nodes, [&](const Node& node) { return bypassed.contains(node.id); });
    return model;
}

} // namespace bitpress
