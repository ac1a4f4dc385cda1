#include "engine/backends/onnx/translator.h"

#include "engine/backends/onnx/batch_axes.h"
#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/graph/kept_nodes.h"

#include <algorithm>
#include <ranges>

namespace bitpress {
namespace lowering {
namespace {

constexpr size_t deepestDecomposition = 3;

const Lowerings& allLowerings()
{
    static const Lowerings all = [] {
        Lowerings merged;
        for (const auto family :
             {activations,    attention,         controlFlow,      convolutions, detection,
              distances,      elementwise,       embeddingBags,    factories,    indexing,
              normalizations, ordering,          padding,          pooling,      products,
              quantization,   quantizedProducts, recurrent,        reductions,   reshaping,
              resizing,       sampling,          scalarArithmetic, scattering,   specialFunctions,
              spectra}) {
            merged.merge(family());
        }
        return merged;
    }();
    return all;
}

/// ONNX has no assertions, so this adds a Gather that is out of bounds if the condition fails. It
/// is named after the message, which runtimes then report. On success its result is 0.
void addAssertion(Builder& b)
{
    const std::string fails = b.add("Not", {b.operand("self", DType::Bool)});
    b.addCheck(b.add("Gather", {b.integers({0}), b.cast(fails, DType::Bool, DType::Int64)}));
    b.graph().operations.back().name = b.reserveName(b.node().text("assert_msg", "Assert"));
}

bool holdsComplexValues(const Node& node, const Graph& graph)
{
    const auto isComplexValue = [&](const ValueRef& value) {
        return value.kind == ValueKind::Tensor && isComplex(graph.tensors.at(value.name).dtype);
    };
    return std::ranges::any_of(node.reads(), isComplexValue) ||
           std::ranges::any_of(node.results(), isComplexValue);
}

/// The results as constants if they have no elements, which many of ONNX Runtime's kernels refuse.
std::vector<std::string> emptyResults(Builder& b)
{
    std::vector<std::string> names;
    for (const ValueRef& result : b.node().results()) {
        if (result.kind != ValueKind::Tensor) {
            return {};
        }
        const TensorInfo& info = b.source().tensors.at(result.name);
        Shape shape;
        for (const Symbolic& size : info.sizes) {
            shape.push_back(size.fixed().value_or(-1));
        }
        if (shape.empty() || std::ranges::min(shape) != 0) {
            return {};
        }
        names.push_back(b.constant(Tensor(info.dtype, shape)));
    }
    return names;
}

} // namespace

Translator::Translator(const Model& model, const OnnxSettings& settings, int64_t opset,
                       const Job& job)
    : m_job(job), m_builder(model, settings, opset, std::bind_front(&Translator::lower, this)),
      m_constants(model)
{
}

std::vector<std::string> Translator::translate(const Node& node)
{
    if (isKeptTarget(node.target)) {
        return keptNodes(m_builder);
    }
    const Lowerings& lowerings = allLowerings();
    auto found = lowerings.find(node.target);
    found = found != lowerings.end() ? found : lowerings.find(node.op());
    if (holdsComplexValues(node, m_builder.source())) {
        throw NoLowering("complex values");
    }
    if (std::vector<std::string> empty = emptyResults(m_builder); !empty.empty()) {
        return empty;
    }
    if (found == lowerings.end()) {
        throw NoLowering("");
    }
    if (const std::optional<Graph> padded = withMissingAxis(node, m_builder.source())) {
        std::vector<std::string> inputs;
        std::ranges::transform(padded->inputs, std::back_inserter(inputs),
                               std::bind_front(&Builder::valueOf, &m_builder));
        return m_builder.inlined(*padded, inputs);
    }
    std::vector<std::string> names = found->second(m_builder);
    const std::vector<ValueRef> results = node.results();
    for (size_t i = names.size(); i < results.size(); ++i) {
        if (m_builder.flow().isUsed(results[i].name)) {
            throw NoLowering("its further results in use");
        }
    }
    return names;
}

std::vector<std::string> Translator::replaceByConstants(const Node& node)
{
    std::vector<std::string> names;
    for (const ValueRef& result : node.results()) {
        if (&m_builder.source() == &m_builder.model().graph && result.kind == ValueKind::Tensor &&
            m_constants.contains(result.name)) {
            names.push_back(m_builder.constant(m_constants.evaluate(result.name).clone()));
        }
    }
    return names;
}

std::vector<std::string> Translator::decompose(const Node& node)
{
    const auto isSame = [&](const Node* outer) { return outer->target == node.target; };
    if (isKeptTarget(node.target) || m_decomposing.size() >= deepestDecomposition ||
        std::ranges::any_of(m_decomposing, isSame) ||
        holdsComplexValues(node, m_builder.source())) {
        return {};
    }
    const std::shared_ptr<const Model> parts = m_decompositions.of(node, m_builder.source(), m_job);
    if (!parts) {
        return {};
    }
    Builder& b = m_builder;
    std::vector<std::string> inputs;
    for (const ValueRef& value : node.reads()) {
        const std::string name = b.nameOf(value.name);
        inputs.push_back(value.kind == ValueKind::Tensor
                             ? name
                             : b.add("Expand", {b.scalar(0, DType::Bool), b.unsqueeze(name, {0})}));
    }
    m_decomposing.push_back(&node);
    std::vector<std::string> names = b.inlined(parts->graph, inputs, parts->weights);
    m_decomposing.pop_back();
    return names;
}

std::string Translator::describe(const Node& node, const std::string& feature) const
{
    const std::string own = node.target + (feature.empty() ? "" : " with " + feature);
    return m_decomposing.empty() ? own : m_decomposing[0]->target + " → " + own;
}

void Translator::lower(const Node& node)
{
    m_job.checkStop();
    const std::vector<ValueRef> results = node.results();
    m_builder.enter(node);
    if (node.op() == "aten._assert_scalar") {
        addAssertion(m_builder);
    }
    if (results.empty() &&
        (node.op().starts_with("aten._assert") || node.op().starts_with("aten._linalg_check") ||
         node.op().starts_with("aten.sym_constrain_range"))) {
        return;
    }
    std::vector<std::string> names;
    try {
        names = translate(node);
    } catch (const std::logic_error& error) {
        names = replaceByConstants(node);
        names = names.empty() ? decompose(node) : names;
        if (names.empty()) {
            const Node& origin = m_decomposing.empty() ? node : *m_decomposing[0];
            m_obstacles[describe(node, error.what())].push_back(displayPath(origin.modulePath()));
        }
    }
    names.resize(results.size(), "unavailable");
    for (size_t i = 0; i < results.size(); ++i) {
        m_builder.bind(results[i].name, names[i]);
    }
}

void Translator::refuseObstacles() const
{
    std::vector<std::string> places;
    places.reserve(m_obstacles.size());
    for (const auto& [what, modules] : m_obstacles) {
        places.push_back(what + " [" + joinSome(modules, 2) + "]");
    }
    if (places.empty()) {
        return;
    }
    const Message cause =
        msg("These operators cannot be exported in this format: %1.").with(join(places, "; "));
    if (const std::optional<Error>& failure = m_decompositions.pythonFailure()) {
        throw inputError(
            msg("%1 PyTorch may be able to decompose them, but Python is not available. %2")
                .with(cause, failure->cause()),
            msg("Choose a Python that has torch%s, or export as .pt2, which holds any operator.")
                .pointingTo("python"));
    }
    throw inputError(cause, msg("Move them out of the model, into the code around it, or export "
                                "as .pt2, which holds any operator."));
}

} // namespace lowering

std::vector<std::string> loweredOperators()
{
    const auto names = std::views::keys(lowering::allLowerings());
    return {names.begin(), names.end()};
}

} // namespace bitpress
