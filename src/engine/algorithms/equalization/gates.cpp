#include "engine/algorithms/equalization/gates.h"

#include "engine/graph/emitter.h"
#include "engine/graph/qdq.h"

#include <algorithm>
#include <cmath>

namespace bitpress {
namespace {

/// Beyond this input magnitude, a sigmoid rounds to 0 or 1 in eight bits.
constexpr double reachOfSigmoid = 6.5;
constexpr double reachOfHardSigmoid = 3;
/// A lower bound on the outputs of SiLU and hard-swish.
constexpr double lowestGatedValue = -0.375;

class GateRewriter {
public:
    GateRewriter(Prepared& prepared, const Plan& plan)
        : m_prepared(prepared), m_model(prepared.model), m_placement(prepared.placement),
          m_graph(prepared.model.graph), m_flow(m_graph),
          m_hasIntegerKernels(plan.capabilities().integerGates),
          m_depthwiseBlock(plan.capabilities().depthwiseBlock)
    {
    }

    void run()
    {
        m_model.graph.nodes.clear();
        for (Node node : m_graph.nodes) {
            if (isSelfGated(node)) {
                rewriteActivation(node);
            } else if (isIntegerExcitation(node)) {
                const std::string self = node.valueOf("self");
                const bool gateIsFirst = self != gatedOperandOf(node, m_flow);
                fixRange(gateIsFirst ? self : node.valueOf("other"), {0, 1});
                runOnInt8(node);
            } else if (isSpatialMean(node, m_graph) && isInteger(node.valueOf("self")) &&
                       isRounded(node.result())) {
                runOnInt8(node);
            }
            m_model.graph.nodes.push_back(std::move(node));
        }
    }

private:
    bool isInteger(const std::string& value) const
    {
        return m_hasIntegerKernels && m_placement.integerResults.contains(value);
    }

    bool isRounded(const std::string& value) const { return m_prepared.ranges.contains(value); }

    bool isIntegerExcitation(const Node& node) const
    {
        return isInteger(gatedOperandOf(node, m_flow)) && isRounded(node.result());
    }

    bool isWantedAsInt8(const std::string& value) const
    {
        return isRounded(value) ||
               std::ranges::any_of(m_flow.readers(value), [&](const Node* reader) {
                   return gatedOperandOf(*reader, m_flow) == value && isRounded(reader->result());
               });
    }

    void runOnInt8(const Node& node)
    {
        for (const ValueRef& value : node.reads()) {
            m_placement.integerReads[node.id].insert(value.name);
        }
        m_placement.integerResults.insert(node.result());
    }

    void fixRange(const std::string& value, const Range& range)
    {
        m_prepared.ranges[value] = range;
        m_prepared.fixedRanges.insert(value);
    }

    /// Stores one number, or one for each channel, as a buffer with a quantization range.
    Argument addConstant(const Node& node, const std::vector<float>& values, int64_t trailingAxes)
    {
        Shape shape(trailingAxes + 1, 1);
        shape[0] = std::ssize(values);
        const std::string name = m_model.addWeight(childPath(node.modulePath(), "gate_scale"),
                                                   Weight::Kind::Buffer, Tensor::of(values, shape));
        fixRange(name, {0, std::ranges::max(values)});
        return Argument::tensor(name);
    }

    /// Runs the most recently added node on int8, and quantizes its result to `range`.
    void roundLast(const Range& range)
    {
        runOnInt8(m_model.graph.nodes.back());
        fixRange(m_model.graph.nodes.back().result(), range);
    }

    /// Adds x × factors + offset as a depthwise convolution, which takes half the time of a
    /// multiplication that broadcasts. Adds nothing, and returns "", if no fast kernel fits.
    std::string addConvolution(Emitter& e, const Node& node, std::vector<float> factors,
                               float offset)
    {
        const std::string input = node.valueOf("self");
        const TensorInfo info = e.info(input);
        const Node* producer = m_flow.producer(input);
        const int64_t channels = info.rank() == 4 ? info.sizes[1].fixed().value_or(1) : 1;
        if (m_depthwiseBlock == 0 || channels % m_depthwiseBlock != 0 ||
            layerKindOf(*producer) != LayerKind::Convolution) {
            return "";
        }
        const auto stored = [&](const char* name, const Tensor& tensor) {
            return Argument::tensor(m_model.addWeight(childPath(node.modulePath(), name),
                                                      Weight::Kind::Buffer, tensor));
        };
        factors.resize(channels, factors[0]);
        std::ranges::transform(factors, factors.begin(),
                               [](float factor) { return factor / reducedWeightLimit; });
        const Tensor codes =
            Tensor::of(std::vector<int8_t>(channels, reducedWeightLimit), {channels, 1, 1, 1});
        const std::string weight =
            e.add(qdq::dequantizeChannels,
                  {{"input", stored("gate_int8", codes)},
                   {"scales", stored("gate_scale", Tensor::of(factors))},
                   {"zero_points", stored("gate_zero_point", {DType::Int64, {channels}})},
                   {"axis", {int64_t{0}}},
                   {"quant_min", {-fullWeightLimit}},
                   {"quant_max", {fullWeightLimit}},
                   {"dtype", {DType::Int8}}},
                  TensorInfo::of(codes.as(DType::Float32)), input + "_gate");
        const Argument bias = offset != 0
                                  ? stored("gate_bias", Tensor::of(std::vector(channels, offset)))
                                  : Argument();
        std::string result = e.add("aten.conv2d.default",
                                   {{"input", Argument::tensor(input)},
                                    {"weight", Argument::tensor(weight)},
                                    {"bias", bias},
                                    {"groups", {channels}}},
                                   info, input + "_scaled");
        m_placement.integerReads[m_model.graph.nodes.back().id] = {input};
        return result;
    }

    std::string addIntegerSigmoid(Emitter& e, const Node& node, const GateDivisors* divisors)
    {
        std::string input = node.valueOf("self");
        if (divisors != nullptr) {
            input = addConvolution(e, node, divisors->values, 0);
            if (input.empty()) {
                input = e.apply(
                    "aten.mul.Tensor", node.valueOf("self"),
                    {{"other", addConstant(node, divisors->values, divisors->trailingAxes)}});
                runOnInt8(m_model.graph.nodes.back());
            }
            m_placement.integerResults.insert(input);
            fixRange(input, {-reachOfSigmoid, reachOfSigmoid});
        }
        std::string gate = e.apply("aten.sigmoid.default", input);
        roundLast({0, 1});
        return gate;
    }

    /// Adds clamp(x / 6 + 1/2, 0, 1), where the quantization range does the clamping.
    std::string addIntegerHardSigmoid(Emitter& e, const Node& node, const GateDivisors* divisors)
    {
        GateDivisors sixths = divisors != nullptr ? *divisors : GateDivisors{{1}};
        std::ranges::transform(sixths.values, sixths.values.begin(), [](float d) { return d / 6; });
        std::string sum = addConvolution(e, node, sixths.values, 0.5F);
        if (sum.empty()) {
            const std::string slope =
                e.apply("aten.mul.Tensor", node.valueOf("self"),
                        {{"other", addConstant(node, sixths.values, sixths.trailingAxes)}});
            roundLast({-128.0 / 254, 0.5}); // makes 0 and 1/2 exactly representable
            const std::string half = addConstant(node, {0.5F}, 0).as<ValueRef>()->name;
            sum = e.apply("aten.add.Tensor", slope, {{"other", Argument::tensor(half)}});
            m_placement.integerReads[m_model.graph.nodes.back().id] = {slope, half};
        }
        std::string gate =
            e.apply("aten.hardtanh.default", sum, {{"min_val", {0.0}}, {"max_val", {1.0}}});
        m_placement.integerResults.insert(gate);
        fixRange(gate, {0, 1});
        return gate;
    }

    void rewriteActivation(Node& node)
    {
        const std::string input = node.valueOf("self");
        const auto found = m_prepared.gateDivisors.find(node.id);
        const GateDivisors* divisors =
            found != m_prepared.gateDivisors.end() ? &found->second : nullptr;
        const bool onInt8 = isInteger(input) && isWantedAsInt8(node.result());
        if (divisors == nullptr && !onInt8) {
            return;
        }
        Emitter e(m_model.graph, node.moduleStack);
        const bool isSilu = node.op() == "aten.silu";
        std::string gate;
        if (onInt8) {
            gate = isSilu ? addIntegerSigmoid(e, node, divisors)
                          : addIntegerHardSigmoid(e, node, divisors);
        } else {
            const Argument factors = addConstant(node, divisors->values, divisors->trailingAxes);
            gate = e.apply(isSilu ? "aten.sigmoid.default" : "aten.hardsigmoid.default",
                           e.apply("aten.mul.Tensor", input, {{"other", factors}}));
        }
        node.target = "aten.mul.Tensor";
        node.inputs = {{"self", Argument::tensor(input)}, {"other", Argument::tensor(gate)}};
        if (onInt8) {
            const Range before = m_prepared.ranges.at(m_placement.rangeSource(input));
            const double least = divisors != nullptr ? std::ranges::min(divisors->values) : 1;
            m_prepared.ranges.try_emplace(
                node.result(), Range{std::max(before.low, lowestGatedValue / least), before.high});
            runOnInt8(node);
        }
    }

    Prepared& m_prepared;
    Model& m_model;
    Placement& m_placement;
    /// The graph before any gate was rewritten.
    const Graph m_graph;
    const DataFlow m_flow;
    bool m_hasIntegerKernels;
    int64_t m_depthwiseBlock;
};

} // namespace

bool isSelfGated(const Node& node)
{
    return node.op() == "aten.silu" || node.op() == "aten.hardswish";
}

std::string gatedOperandOf(const Node& node, const DataFlow& flow)
{
    const auto isGate = [&](const char* argument) {
        const Node* producer = flow.producer(node.valueOf(argument));
        return producer != nullptr && flow.soleReader(producer->result()) != nullptr &&
               (producer->op() == "aten.sigmoid" || producer->op() == "aten.hardsigmoid");
    };
    if (node.target != "aten.mul.Tensor" || isGate("self") == isGate("other")) {
        return "";
    }
    return node.valueOf(isGate("self") ? "other" : "self");
}

bool hasGates(const Graph& graph)
{
    const DataFlow flow(graph);
    return std::ranges::any_of(graph.nodes, [&](const Node& node) {
        return isSelfGated(node) || !gatedOperandOf(node, flow).empty();
    });
}

Range activeRangeOf(const Node& activation)
{
    static const std::map<std::string, Range> ranges{
        {"aten.silu", {-reachOfSigmoid, HUGE_VAL}},
        {"aten.hardswish", {-reachOfHardSigmoid, HUGE_VAL}},
        {"aten.gelu", {-4, HUGE_VAL}},
        {"aten.sigmoid", {-reachOfSigmoid, reachOfSigmoid}},
        {"aten.hardsigmoid", {-reachOfHardSigmoid, reachOfHardSigmoid}},
        {"aten.tanh", {-4, 4}}};
    const auto found = ranges.find(activation.op());
    return found != ranges.end() ? found->second : Range{-HUGE_VAL, HUGE_VAL};
}

void rewriteGates(Prepared& prepared, const Plan& plan)
{
    GateRewriter(prepared, plan).run();
}

} // namespace bitpress
