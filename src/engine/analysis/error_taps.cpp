#include "engine/analysis/error_taps.h"

#include "engine/graph/emitter.h"
#include "engine/runtime/aliasing.h"
#include "engine/runtime/aten.h"
#include "engine/runtime/constants.h"

#include <algorithm>
#include <utility>

namespace bitpress {
namespace {

class Tapper {
public:
    Tapper(const Prepared& prepared, const Model& converted)
        : m_prepared(prepared), m_converted(converted.graph.nodesById()), m_constants(converted),
          m_convertedFlow(converted.graph), m_aliasing(prepared.model.graph),
          m_result{prepared.model}
    {
    }

    TappedModel run(const Plan& plan, const Job& job)
    {
        Graph& graph = m_result.model.graph;
        std::map<std::string, const PlannedLayer*> compressed;
        for (const PlannedLayer& planned : plan.layers) {
            if (planned.treatment == Treatment::Compressed) {
                compressed[planned.layer.node] = &planned;
            }
        }
        for (Node& node : std::exchange(graph.nodes, {})) {
            job.checkStop();
            if (const auto planned = compressed.find(node.id); planned != compressed.end()) {
                tap(std::move(node), *planned->second);
            } else {
                graph.nodes.push_back(std::move(node));
            }
        }
        return std::move(m_result);
    }

private:
    /// Stores converted minus original for a weight or bias; None if the conversion left it alone.
    Argument changeIn(const char* argument, const Node& layer, const Node& converted)
    {
        const std::string before = layer.valueOf(argument);
        const std::string after = converted.valueOf(argument);
        if (before == after) {
            return {};
        }
        const bool isWeight = argument == std::string_view("weight");
        std::string& stored = m_changes[isWeight ? before : after]; // all calls share the weight
        if (stored.empty()) {
            at::Tensor change = toAten(m_constants.evaluate(after));
            if (const Weight* original = m_prepared.model.findWeight(before)) {
                change = change.sub(toAten(original->tensor));
            }
            stored =
                m_result.model.addWeight(after + "_error", Weight::Kind::Buffer, fromAten(change));
        }
        return Argument::tensor(stored);
    }

    void tapActivations(ErrorTap& tap, Node& layer, const Node& converted, Emitter& emitter) const
    {
        const std::string input = layer.valueOf("input");
        tap.input = emitter.apply("aten.alias.default", input);
        layer.set("input", Argument::tensor(tap.input));
        if (tap.planned->scheme == Scheme::Int8Static) {
            tap.inputScale = m_prepared.scaleOf(input);
            const std::string& result = m_prepared.placement.finalResults.at(layer.id);
            if (m_prepared.placement.integerResults.contains(result)) {
                tap.result = result;
                tap.resultScale = m_prepared.scaleOf(result);
            }
            return;
        }
        Node rounding = *m_convertedFlow.producer(converted.valueOf("input"));
        rounding.set("input", Argument::tensor(emitter.apply("aten.detach.default", input)));
        tap.roundedInput = emitter.add(rounding.target, rounding.inputs,
                                       TensorInfo(emitter.info(input)), input + "_rounded");
    }

    void tap(Node layer, const PlannedLayer& planned)
    {
        Graph& graph = m_result.model.graph;
        const Node& converted = *m_converted.at(layer.id);
        Emitter emitter(graph, layer.moduleStack);
        ErrorTap tap{&planned, layer.result()};
        const TensorInfo output = emitter.info(tap.output);

        Node error = layer;
        error.set("weight", changeIn("weight", layer, converted));
        const bool hasInput = layer.find("input") != nullptr;
        if (hasInput) {
            error.set("bias", changeIn("bias", layer, converted));
            error.set("input", Argument::tensor(
                                   emitter.apply("aten.detach.default", layer.valueOf("input"))));
        }
        tap.weightError = emitter.add(error.target, error.inputs, output, tap.output + "_error");
        if (hasInput && activationsOf(planned.scheme) != Activations::Float) {
            tapActivations(tap, layer, converted, emitter);
        }
        if (m_aliasing.isWritten(tap.output)) { // an in-place write would distort the gradient
            tap.output = emitter.add(layer.target, layer.inputs, output, tap.output + "_unchanged");
            layer.target = "aten.clone.default";
            layer.inputs = {{"self", Argument::tensor(tap.output)}};
        }
        graph.nodes.push_back(std::move(layer));
        m_result.taps.push_back(std::move(tap));
    }

    const Prepared& m_prepared;
    std::map<std::string, const Node*> m_converted;
    ConstantValues m_constants;
    DataFlow m_convertedFlow;
    Aliasing m_aliasing;
    TappedModel m_result;
    std::map<std::string, std::string> m_changes;
};

} // namespace

TappedModel withErrorTaps(const Prepared& prepared, const Plan& plan, const Model& converted,
                          const Job& job)
{
    return Tapper(prepared, converted).run(plan, job);
}

} // namespace bitpress
