#include "engine/backends/onnx/builder.h"
#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/graph/noise.h"
#include "engine/graph/signature.h"
#include "engine/passes/decompose.h"
#include "engine/passes/guard_checks.h"
#include "engine/runtime/constants.h"

#include <algorithm>
#include <ranges>

namespace bitpress {
namespace {

using namespace lowering;

const Lowerings& allLowerings()
{
    static const Lowerings all = [] {
        Lowerings merged;
        for (const auto family :
             {activations,       attention,  convolutions,    elementwise, factories, indexing,
              normalizations,    ordering,   padding,         pooling,     products,  quantization,
              quantizedProducts, recurrent,  reductions,      reshaping,   resizing,  sampling,
              scalarArithmetic,  scattering, specialFunctions}) {
            merged.merge(family());
        }
        return merged;
    }();
    return all;
}

class Lowerer {
public:
    Lowerer(const Model& model, const Recipe& recipe)
        : m_model(model), m_signature(signatureOf(model)), m_layout(recipe.layout),
          m_builder(model, recipe.onnx), m_constants(model)
    {
    }

    OnnxGraph run()
    {
        declareInputs();
        for (const std::string& name : m_signature.outputs) {
            m_builder.reserveName(name);
        }
        for (const Node& node : m_model.graph.nodes) {
            lower(node);
        }
        if (!m_model.mutations.empty()) {
            m_obstacles["a write to " + m_model.mutations[0].target].emplace_back(displayPath(""));
        }
        refuseObstacles();
        declareOutputs();
        dropUnusedOperations();
        return std::move(m_builder.graph());
    }

private:
    bool isMask(const std::string& name) const
    {
        const std::optional<size_t> mask = m_signature.maskInput();
        return mask && m_signature.inputs[*mask].name == name;
    }

    OnnxGraph::Port port(const std::string& name, const std::string& value)
    {
        const TensorInfo& info = m_model.graph.tensors.at(value);
        OnnxGraph::Port declared{name, info.dtype};
        for (const Symbolic& size : info.sizes) {
            if (const std::optional<int64_t> fixed = size.fixed()) {
                declared.axes.emplace_back(*fixed);
                continue;
            }
            // A token mask is only ever indexed, so tracing gives its batch axis another symbol.
            const bool isBatch = declared.axes.empty() && (m_axisNames.empty() || isMask(name));
            std::string fresh =
                isBatch ? "batch" : name + "_axis" + std::to_string(declared.axes.size());
            if (const LayoutInfo& layout = m_layout->info(); !layout.batchAxis.empty()) {
                fresh = isBatch ? layout.batchAxis : layout.lengthAxis;
            }
            declared.axes.emplace_back(
                m_axisNames.try_emplace(size.expression, fresh).first->second);
        }
        return declared;
    }

    void declareInputs()
    {
        std::vector<OnnxGraph::Port>& inputs = m_builder.graph().inputs;
        const std::vector<InputPort> ports = m_signature.inputsAndNoise();
        for (const Argument& input : m_model.graph.inputs) {
            if (const auto* value = input.as<ValueRef>()) {
                const std::string name = m_builder.reserveName(ports.at(inputs.size()).name);
                m_builder.bind(value->name, name);
                inputs.push_back(port(name, value->name));
            }
        }
    }

    void declareOutputs()
    {
        OnnxGraph& graph = m_builder.graph();
        for (const Argument& output : m_model.userOutputs()) {
            const auto* value = output.as<ValueRef>();
            if (value != nullptr && value->kind == ValueKind::Tensor) {
                const std::string& name = m_signature.outputs.at(graph.outputs.size());
                const std::string result = afterChecks(value->name);
                m_checks.clear();
                graph.operations.push_back(
                    {"Identity", m_builder.reserveName("/Output"), {result}, {name}});
                graph.outputs.push_back(port(name, value->name));
            }
        }
    }

    Results translate(const Node& node)
    {
        const Lowerings& lowerings = allLowerings();
        auto found = lowerings.find(node.target);
        found = found != lowerings.end() ? found : lowerings.find(node.op());
        if (found == lowerings.end()) {
            throw NoLowering("");
        }
        Results names = found->second(m_builder);
        const std::vector<ValueRef> results = node.results();
        for (size_t i = names.size(); i < results.size(); ++i) {
            if (m_builder.flow().isUsed(results[i].name)) {
                throw NoLowering("its further results in use");
            }
        }
        return names;
    }

    /// ONNX has no assertions, so this adds a Gather that is out of bounds if the condition fails.
    /// It is named after the message, which runtimes then report. On success its result is 0.
    std::string check(const Node& assertion)
    {
        Builder& b = m_builder;
        const std::string fails = b.add("Not", {b.operand("self", DType::Bool)});
        std::string zero =
            b.add("Gather", {b.integers({0}), b.cast(fails, DType::Bool, DType::Int64)});
        const auto* words = assertion.find("assert_msg")->as<std::string>();
        b.graph().operations.back().name = b.reserveName(words != nullptr ? *words : "Assert");
        return zero;
    }

    /// Adds the zeros of the pending checks to a value, so that no runtime drops the checks as
    /// unused. An addition keeps the shape known, which fusions depend on.
    std::string afterChecks(const std::string& value)
    {
        Builder& b = m_builder;
        std::string name = b.nameOf(value);
        if (m_checks.empty()) {
            return name;
        }
        while (m_checks.size() > 1) {
            const std::string last = m_checks.back();
            m_checks.pop_back();
            m_checks.back() = b.add("Add", {m_checks.back(), last});
        }
        const DType own = m_model.graph.tensors.at(value).dtype;
        const DType sum = sizeOf(own) >= 4 ? own : DType::Float32;
        const std::string zero = b.cast(m_checks[0], DType::Int64, sum);
        return b.cast(b.add("Add", {b.cast(name, own, sum), zero}), sum, own);
    }

    void gateInputs()
    {
        for (const std::string& input : m_model.inputValues()) {
            if (!input.empty()) {
                m_builder.bind(input, afterChecks(input));
            }
        }
        m_checks.clear();
    }

    void lower(const Node& node)
    {
        const std::vector<ValueRef> results = node.results();
        m_builder.enter(node);
        if (node.op() == "aten._assert_scalar") {
            m_checks.push_back(check(node));
        }
        if (results.empty() && (node.op().starts_with("aten._assert") ||
                                node.op().starts_with("aten.sym_constrain_range"))) {
            return;
        }
        if (std::ranges::count(results, ValueKind::Tensor, &ValueRef::kind) > 0 &&
            !std::exchange(m_hasBegun, true)) {
            gateInputs();
        }
        std::vector<std::string> names;
        try {
            names = translate(node);
        } catch (const std::logic_error& error) {
            // A result that depends on no input needs no lowering: store its value as a constant.
            for (const ValueRef& result : results) {
                if (result.kind == ValueKind::Tensor && m_constants.contains(result.name)) {
                    names.push_back(m_builder.constant(m_constants.evaluate(result.name).clone()));
                }
            }
            if (names.empty()) {
                const std::string feature = error.what();
                m_obstacles[node.target + (feature.empty() ? "" : " with " + feature)].push_back(
                    displayPath(node.modulePath()));
            }
        }
        names.resize(results.size(), "unavailable");
        for (size_t i = 0; i < results.size(); ++i) {
            m_builder.bind(results[i].name, names[i]);
        }
    }

    void refuseObstacles() const
    {
        std::vector<std::string> places;
        places.reserve(m_obstacles.size());
        for (const auto& [what, modules] : m_obstacles) {
            places.push_back(what + " [" + joinSome(modules, 2) + "]");
        }
        if (!places.empty()) {
            throw inputError(
                msg("These operators cannot be exported to ONNX: %1.").with(join(places, "; ")),
                msg("Export as .pt2, which holds any operator."));
        }
    }

    void dropUnusedOperations()
    {
        OnnxGraph& graph = m_builder.graph();
        std::set<std::string> used(m_signature.outputs.begin(), m_signature.outputs.end());
        const auto isUsed = [&](const OnnxGraph::Operation& operation) {
            return std::ranges::any_of(operation.outputs,
                                       [&](auto& name) { return used.contains(name); });
        };
        for (const OnnxGraph::Operation& operation : std::views::reverse(graph.operations)) {
            if (isUsed(operation)) {
                used.insert(operation.inputs.begin(), operation.inputs.end());
            }
        }
        std::erase_if(graph.operations, std::not_fn(isUsed));
        std::erase_if(graph.initializers, [&](auto& entry) { return !used.contains(entry.first); });
    }

    const Model& m_model;
    Signature m_signature;
    const Layout* m_layout;
    Builder m_builder;
    ConstantValues m_constants;
    std::map<std::string, std::string> m_axisNames;
    /// The results of assertions that no value depends on yet.
    std::vector<std::string> m_checks;
    /// Whether a node with a tensor result has been lowered yet.
    bool m_hasBegun = false;
    /// For each operator that cannot be lowered, the modules that use it.
    std::map<std::string, std::vector<std::string>> m_obstacles;
};

} // namespace

OnnxGraph lowerToOnnx(const Model& model, const Recipe& recipe)
{
    const Model plain = withNoiseLifted(decomposed(model, !recipe.onnx.standardOperatorsOnly));
    const std::vector<SizeFormula> conditions = conditionsOf(plain);
    OnnxGraph graph = Lowerer(withChecksOf(conditions, plain), recipe).run();
    std::vector<std::string> inputs = plain.inputValues();
    std::erase(inputs, "");
    for (const SizeFormula& guard : conditions) {
        graph.guards.push_back(guard.code(inputs));
    }
    return graph;
}

std::vector<std::string> loweredOperators()
{
    const auto names = std::views::keys(allLowerings());
    return {names.begin(), names.end()};
}

} // namespace bitpress
