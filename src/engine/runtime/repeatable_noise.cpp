#include "engine/runtime/repeatable_noise.h"

#include "engine/formats/onnx_nodes.h"
#include "engine/formats/onnx_tensors.h"

#include <onnx/defs/parser.h>

#include <format>

namespace bitpress {
namespace {

constexpr int64_t hashModulus = 2147483647;

/// Nodes that turn `spread`, a multiple of the index, into `name`, which is uniform in (0, 1].
std::string uniformNodes(const std::string& name, size_t seed)
{
    return std::format(R"(
        {0}_seed = Constant <value = int64 {{{1}}}> ()
        {0}_0 = Add(spread, {0}_seed)
        {0}_1 = Mod({0}_0, modulus) {0}_2 = Mul({0}_1, {0}_1) {0}_3 = Add({0}_2, {0}_seed)
        {0}_4 = Mod({0}_3, modulus) {0}_5 = Mul({0}_4, {0}_4) {0}_6 = Add({0}_5, {0}_1)
        {0}_7 = Mod({0}_6, modulus) {0}_8 = Cast <to = 1> ({0}_7)
        {0}_9 = Add({0}_8, one) {0} = Div({0}_9, span))",
                       name, seed % hashModulus);
}

float realOf(const onnx::NodeProto& node, const char* name, float fallback)
{
    const onnx::AttributeProto* attribute = findAttribute(node, name);
    return attribute != nullptr ? attribute->f() : fallback;
}

/// In ONNX's text syntax. The nodes read `shape`, `factor` and `shift`, and write `noise`.
std::string noiseNodes(const onnx::NodeProto& node)
{
    const size_t seed = std::hash<std::string>()(node.output(0));
    std::string text = std::format(R"({{
        zero = Constant <value = int64 {{0}}> () step = Constant <value = int64 {{48271}}> ()
        modulus = Constant <value = int64 {{{}}}> () one = Constant <value = float {{1}}> ()
        span = Cast <to = 1> (modulus)
        count = ReduceProd <keepdims = 0> (shape) end = Mul(count, step)
        spread = Range(zero, end, step))",
                                   hashModulus);
    text += uniformNodes("first", seed);
    if (node.op_type().starts_with("RandomNormal")) { // by the Box-Muller transform
        text += uniformNodes("second", seed / hashModulus) + R"(
            turn = Constant <value = float {6.2831853}> () two = Constant <value = float {-2}> ()
            logarithm = Log(first) square = Mul(logarithm, two) radius = Sqrt(square)
            angle = Mul(second, turn) sine = Sin(angle) unit = Mul(radius, sine))";
    } else {
        text += " unit = Identity(first)";
    }
    text += " scaled = Mul(unit, factor) flat = Add(scaled, shift) floats = Reshape(flat, shape)";
    if (const onnx::AttributeProto* type = findAttribute(node, "dtype")) {
        return text + std::format(" noise = Cast <to = {}> (floats) }}", type->i());
    }
    return text + " noise = Identity(floats) }";
}

void addNoiseNodes(const onnx::NodeProto& node, onnx::GraphProto& graph)
{
    const auto named = [&](const std::string& name) {
        return name == "noise" ? node.output(0) : node.output(0) + "/repeatable/" + name;
    };
    const bool isNormal = node.op_type().starts_with("RandomNormal");
    const float shift = realOf(node, isNormal ? "mean" : "low", 0);
    const float factor = isNormal ? realOf(node, "scale", 1) : realOf(node, "high", 1) - shift;
    *graph.add_node() = constantNode(named("shift"), toProto(Tensor::of<float>({shift}, {})));
    *graph.add_node() = constantNode(named("factor"), toProto(Tensor::of<float>({factor}, {})));
    if (const onnx::AttributeProto* shape = findAttribute(node, "shape")) {
        *graph.add_node() = constantNode(
            named("shape"), toProto(Tensor::of(Shape(shape->ints().begin(), shape->ints().end()))));
    } else {
        onnx::NodeProto& measure = *graph.add_node();
        measure.set_op_type("Shape");
        *measure.mutable_input() = node.input();
        measure.add_output(named("shape"));
    }
    onnx::NodeList nodes;
    if (!onnx::OnnxParser::Parse(nodes, noiseNodes(node).c_str()).IsOK()) {
        throw std::logic_error("the nodes for noise do not parse");
    }
    for (onnx::NodeProto& inner : nodes) {
        renameReads(inner, named);
        inner.set_output(0, named(inner.output(0)));
        *graph.add_node() = std::move(inner);
    }
}

} // namespace

bool drawsNoise(const onnx::NodeProto& node)
{
    return isStandardDomain(node.domain()) && node.output_size() == 1 &&
           (node.op_type().starts_with("RandomNormal") ||
            node.op_type().starts_with("RandomUniform"));
}

void makeNoiseRepeatable(onnx::GraphProto& graph)
{
    forEachGraph(graph, [](onnx::GraphProto& inner) {
        for (onnx::NodeProto& node : std::exchange(*inner.mutable_node(), {})) {
            if (drawsNoise(node)) {
                addNoiseNodes(node, inner);
            } else {
                *inner.add_node() = std::move(node);
            }
        }
    });
}

std::optional<onnx::ModelProto> withRepeatableNoise(const fs::path& file)
{
    onnx::ModelProto model = readOnnxModel(file, [](const OnnxTensor&) {});
    bool draws = false;
    forEachGraph(*model.mutable_graph(), [&](const onnx::GraphProto& graph) {
        draws = draws || std::ranges::any_of(graph.node(), drawsNoise);
    });
    if (!draws || !model.ParseFromString(Storage::map(file).view())) {
        return std::nullopt;
    }
    makeNoiseRepeatable(*model.mutable_graph());
    return model;
}

} // namespace bitpress
