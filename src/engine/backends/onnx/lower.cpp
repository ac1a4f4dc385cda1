#include "engine/backends/onnx/complex_pairs.h"
#include "engine/backends/onnx/translator.h"
#include "engine/core/error.h"
#include "engine/graph/cache.h"
#include "engine/graph/noise.h"
#include "engine/passes/decompose.h"
#include "engine/passes/functionalize.h"
#include "engine/passes/guard_checks.h"
#include "engine/runtime/state.h"

#include <algorithm>
#include <format>
#include <ranges>

namespace bitpress {
namespace {

using namespace lowering;

constexpr int64_t usualOpset = 17;
constexpr int64_t oldestOpset = 14;

/// Keeps the operations that lead to a value in `used`, and adds what they read to it.
void keepUsed(std::vector<OnnxGraph::Operation>& operations, std::set<std::string>& used)
{
    const auto isUsed = [&](const OnnxGraph::Operation& operation) {
        return std::ranges::any_of(
            operation.outputs, [&](auto& name) { return !name.empty() && used.contains(name); });
    };
    for (const OnnxGraph::Operation& operation : std::views::reverse(operations)) {
        if (!isUsed(operation)) {
            continue;
        }
        used.insert(operation.inputs.begin(), operation.inputs.end());
        for (const auto& [name, body] : operation.bodies) {
            for (const OnnxGraph::Port& output : body->outputs) {
                used.insert(output.name);
            }
            keepUsed(body->operations, used);
        }
    }
    std::erase_if(operations, std::not_fn(isUsed));
}

/// The first release that has the opset and each of ONNX Runtime's own operators, on a CPU.
std::string oldestRuntimeFor(const OnnxGraph& graph)
{
    static const std::map<int64_t, int> byOpset{{14, 8},  {15, 9},  {16, 11}, {17, 12}, {18, 14},
                                                {19, 15}, {20, 17}, {21, 18}, {22, 21}, {23, 22},
                                                {24, 23}, {25, 24}, {26, 25}};
    static const std::map<std::string, int> byOperator{{"MultiHeadAttention", 15},
                                                       {"MatMulNBits", 17},
                                                       {"SkipSimplifiedLayerNormalization", 17},
                                                       {"GroupQueryAttention", 23}};
    int minor = std::prev(byOpset.upper_bound(graph.opset))->second;
    graph.forEachOperation([&](const OnnxGraph::Operation& operation) {
        const auto found = byOperator.find(operation.type);
        minor = std::max(minor, found != byOperator.end() ? found->second : 0);
        if (operation.type == "MatMulNBits" && operation.verbatim.empty() &&
            std::get<int64_t>(operation.attributes.at("bits")) == 8) {
            minor = std::max(minor, byOperator.at("GroupQueryAttention"));
        }
    });
    return "1." + std::to_string(minor);
}

/// The source's declarations of the outputs will replace the names that mark these axes.
void listCountedAxes(OnnxGraph& graph)
{
    for (size_t output = 0; output < graph.outputs.size(); ++output) {
        for (size_t axis = 0; axis < graph.outputs[output].axes.size(); ++axis) {
            const auto* name = std::get_if<std::string>(&graph.outputs[output].axes[axis]);
            if (name != nullptr && name->ends_with(countSuffix)) {
                graph.metadata[onnxKeys::countedAxes].push_back(
                    std::format("{} {} {}", output, axis, *name));
            }
        }
    }
}

/// Gives a model's graph its ONNX inputs and outputs, and has its nodes translated.
class Lowerer {
public:
    /// The last outputs of `model` are the new values of `updated`.
    Lowerer(const Model& model, const Signature& signature, const std::vector<Update>& updated,
            const Recipe& recipe, int64_t opset, const Job& job)
        : m_model(model), m_signature(signature), m_updated(updated), m_layout(recipe.layout),
          m_translator(model, recipe.onnx, opset, job), m_builder(m_translator.builder())
    {
    }

    OnnxGraph run()
    {
        declareInputs();
        std::vector<std::string> outputs = m_signature.outputs;
        for (const std::string& name : outputs) {
            m_builder.reserveName(name);
        }
        reserveKeptNames(m_model, std::bind_front(&Builder::reserveName, &m_builder));
        for (const Update& update : m_updated) {
            const std::string input = declareUpdated(update.value);
            outputs.push_back(m_builder.reserveName(nextValueOf(input)));
            m_builder.graph().metadata[onnxKeys::updatedInputs].push_back(input);
        }
        bool hasBegun = false;
        for (const Node& node : m_model.graph.nodes) {
            if (std::ranges::count(node.results(), ValueKind::Tensor, &ValueRef::kind) > 0 &&
                !std::exchange(hasBegun, true)) {
                gateInputs();
            }
            m_translator.lower(node);
        }
        m_translator.refuseObstacles();
        declareOutputs(outputs);
        m_builder.graph().dropUnused();
        return std::move(m_builder.graph());
    }

private:
    bool isMask(const std::string& name) const
    {
        const std::optional<size_t> mask = m_signature.maskInput();
        return mask && m_signature.inputs[*mask].name == name;
    }

    std::string axisName(const std::string& port, size_t position, const Symbolic& size) const
    {
        // A token mask is only ever indexed, so tracing gives its batch axis another symbol.
        const bool isBatch =
            !m_signature.takesWholeCalls && position == 0 && (m_axisNames.empty() || isMask(port));
        const Axis axis = axisOf(size, m_model);
        if (axis.dependsOnData) {
            return port + "_axis" + std::to_string(position) + std::string(countSuffix);
        }
        if (const LayoutInfo& layout = m_layout->info(); !layout.batchAxis.empty()) {
            return isBatch ? layout.batchAxis : layout.lengthAxis;
        }
        if (const auto label = m_model.axisLabels.find(axis.symbol);
            label != m_model.axisLabels.end()) {
            return label->second;
        }
        return isBatch ? "batch" : port + "_axis" + std::to_string(position);
    }

    OnnxGraph::Port port(const std::string& name, const std::string& value)
    {
        const TensorInfo& info = m_model.graph.tensors.at(value);
        if (isComplex(info.dtype)) {
            throw inputError(
                msg("\"%1\" is complex, and ONNX Runtime has only real tensors.").with(name),
                msg("Pass it through torch.view_as_real, or export as .pt2."));
        }
        OnnxGraph::Port declared{name, info.dtype};
        for (const Symbolic& size : info.sizes) {
            if (const std::optional<int64_t> fixed = size.fixed()) {
                declared.axes.emplace_back(*fixed);
            } else {
                const std::string fresh = axisName(name, declared.axes.size(), size);
                declared.axes.emplace_back(
                    m_axisNames.try_emplace(size.expression, fresh).first->second);
            }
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

    /// Returns the input's name. A buffer becomes an input that defaults to its stored value.
    std::string declareUpdated(const std::string& value)
    {
        const Weight* buffer = m_model.findWeight(value);
        if (buffer == nullptr) {
            return m_builder.nameOf(value);
        }
        std::string name = "state_" + buffer->name;
        std::ranges::replace(name, '.', '_');
        name = m_builder.reserveName(name);
        m_builder.bind(value, name);
        m_builder.graph().inputs.push_back(port(name, value));
        m_builder.graph().initializers[name] = buffer->tensor;
        return name;
    }

    /// Makes the inputs depend on the checks of their sizes, so that those fail first.
    void gateInputs()
    {
        std::vector<Argument> inputs = m_model.graph.inputs;
        std::erase_if(inputs, [](const Argument& input) { return !input.as<ValueRef>(); });
        const std::vector<std::string> checked = m_builder.afterChecks(inputs);
        for (size_t i = 0; i < inputs.size(); ++i) {
            m_builder.bind(inputs[i].as<ValueRef>()->name, checked[i]);
        }
    }

    void declareOutputs(const std::vector<std::string>& names)
    {
        OnnxGraph& graph = m_builder.graph();
        for (const Argument& output : m_model.userOutputs()) {
            const auto* value = output.as<ValueRef>();
            if (value != nullptr && value->kind == ValueKind::Tensor) {
                const std::string& name = names.at(graph.outputs.size());
                graph.outputs.push_back(port(name, value->name));
                const std::vector<std::string> result = m_builder.afterChecks({output});
                if (result[0] != name) { // a kept node writes the name itself
                    graph.operations.push_back(
                        {"Identity", m_builder.reserveName("/Output"), result, {name}});
                }
            }
        }
    }

    const Model& m_model;
    const Signature& m_signature;
    const std::vector<Update>& m_updated;
    const Layout* m_layout;
    Translator m_translator;
    Builder& m_builder;
    std::map<std::string, std::string> m_axisNames;
};

} // namespace

void OnnxGraph::dropUnused()
{
    std::set<std::string> used;
    for (const std::vector<Port>* ports : {&inputs, &outputs}) {
        std::ranges::transform(*ports, std::inserter(used, used.end()), &Port::name);
    }
    keepUsed(operations, used);
    std::erase_if(initializers, [&](auto& entry) { return !used.contains(entry.first); });
}

OnnxGraph lowerToOnnx(const Model& model, const Recipe& recipe, const Job& job)
{
    Model plain = withNoiseLifted(decomposed(model, !recipe.onnx.standardOperatorsOnly));
    const Signature signature = signatureOf(plain);
    // A step's sizes are only tied to each other, and checking them would copy the whole cache. A
    // file from an ONNX source takes whatever that took.
    const std::vector<SizeFormula> conditions =
        takesCache(plain) || plain.onnxHeader ? std::vector<SizeFormula>() : conditionsOf(plain);
    plain = withChecksOf(conditions, std::move(plain));
    const std::vector<Update> updated = updatesOf(plain);
    for (const Update& update : updated) {
        plain.graph.outputs.push_back(Argument::tensor(update.next));
        if (const Weight* buffer = plain.findWeight(update.value)) { // so that it is no constant
            plain.graph.outputs.insert(plain.graph.outputs.begin(), Argument{});
            plain.mutations.insert(plain.mutations.begin(), {Mutation::Kind::Buffer, buffer->name});
        }
    }
    functionalize(plain.graph, Writes::All);
    plain = withComplexPairs(std::move(plain));

    const int64_t ofKeptNodes = reserveKeptNames(plain, [](const std::string&) {});
    const int64_t natural = ofKeptNodes > 0 ? std::max(ofKeptNodes, oldestOpset) : usualOpset;
    for (int64_t opset = recipe.onnx.opset.value_or(natural);;) {
        try {
            OnnxGraph graph = Lowerer(plain, signature, updated, recipe, opset, job).run();
            std::vector<std::string> inputs = plain.inputValues();
            std::erase(inputs, "");
            for (const SizeFormula& guard : conditions) {
                graph.metadata[onnxKeys::guards].push_back(guard.code(inputs));
            }
            if (signature.takesWholeCalls) {
                graph.metadata[onnxKeys::wholeCalls] = {"true"};
            }
            if (plain.onnxHeader) {
                listCountedAxes(graph);
            }
            graph.metadata[onnxKeys::oldestRuntime] = {oldestRuntimeFor(graph)};
            return graph;
        } catch (const NewerOpset& needed) {
            opset = needed.opset;
        }
    }
}

} // namespace bitpress
