#include "engine/runtime/gradients.h"

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/graph/emitter.h"
#include "engine/graph/noise.h"
#include "engine/runtime/aliasing.h"
#include "engine/runtime/aten.h"
#include "engine/runtime/operators.h"
#include "engine/runtime/program.h"

#include <ATen/Parallel.h>
#include <c10/core/GradMode.h>
#include <torch/csrc/autograd/autograd.h>

#include <utility>

namespace bitpress {
namespace {

Tensor plain(const at::Tensor& tensor)
{
    return fromAten(tensor.detach().contiguous());
}

std::vector<at::Tensor> differentiate(const std::vector<at::Tensor>& outputs,
                                      const std::vector<Tensor>& weights,
                                      const std::vector<at::Tensor>& inputs)
{
    std::vector<at::Tensor> roots;
    std::vector<at::Tensor> seeds;
    for (size_t i = 0; i < outputs.size(); ++i) {
        if (outputs[i].requires_grad()) {
            roots.push_back(outputs[i]);
            seeds.push_back(toAten(weights.at(i)).to(outputs[i].scalar_type()));
        }
    }
    if (roots.empty()) {
        throw workError(msg("No gradient leads from the model's outputs to its layers."),
                        msg("Export it so that it returns scores, and not only their winner."));
    }
    try {
        return torch::autograd::grad(roots, inputs, seeds, /*retain_graph=*/false,
                                     /*create_graph=*/false, /*allow_unused=*/true);
    } catch (const c10::Error& error) {
        throw workError(msg("Gradients cannot flow through this model: %1")
                            .with(firstLine(error.what_without_backtrace())),
                        msg("Use the error by layer that a calibration in the window shows."),
                        error.what_without_backtrace());
    }
}

} // namespace

Model differentiable(Model model)
{
    constexpr const char* clone = "aten.clone.default";
    Graph& graph = model.graph;
    const Aliasing aliasing(graph);
    for (Node& node : std::exchange(graph.nodes, {})) {
        Emitter emitter(graph, node.moduleStack);
        const Effects effects = effectsOf(node);
        const bool changesSelf = effects.written == std::vector{node.valueOf("self")};
        const std::string twin =
            changesSelf && node.op() != "aten.copy_" ? functionalTwin(node.target) : "";
        const bool computes = effects.written.empty() && effects.viewed.empty() &&
                              node.subgraphs().empty() && graph.tensors.contains(node.result());
        if (node.target == "aten.copy.default") {
            node.set("self", Argument::tensor(emitter.apply(clone, node.valueOf("self"))));
            node.target = "aten.copy_.default";
        } else if (computes || !twin.empty()) {
            const std::string self = node.valueOf("self");
            for (NamedArgument& input : node.inputs) {
                input.argument.renameValues([&](const std::string& value) {
                    return aliasing.isWritten(value) ? emitter.apply(clone, value) : value;
                });
            }
            if (!twin.empty()) {
                const std::string changed =
                    emitter.add(twin, node.inputs, TensorInfo(emitter.info(self)), self);
                node.target = "aten.copy_.default";
                node.inputs = {{"self", Argument::tensor(self)},
                               {"src", Argument::tensor(changed)}};
            } else if (node.results().size() == 1 && aliasing.isWritten(node.result())) {
                const std::string kept =
                    emitter.add(node.target, node.inputs, TensorInfo(emitter.info(node.result())),
                                node.result());
                node.target = clone;
                node.inputs = {{"self", Argument::tensor(kept)}};
            }
        }
        graph.nodes.push_back(std::move(node));
    }
    return model;
}

GradientTracer::GradientTracer(const Model& given, std::set<std::string> kept,
                               std::set<std::string> differentiated)
    : m_mutationCount(given.mutations.size()), m_kept(std::move(kept)),
      m_differentiated(std::move(differentiated))
{
    at::internal::lazy_init_num_threads();
    const Model model = differentiable(withNoiseLifted(given));
    m_program = std::make_unique<Program>(model);
}

GradientTracer::~GradientTracer() = default;

GradientTracer::Trace GradientTracer::trace(const std::vector<Tensor>& inputs, const Probe& probe,
                                            const Job& job) const
{
    const c10::AutoGradMode withGradients(true);
    reseed();
    Trace trace;
    std::vector<std::string> names;
    std::vector<at::Tensor> sources;
    const auto watch = [&](const std::string& name, const c10::IValue& value) {
        if (m_differentiated.contains(name)) {
            const at::Tensor& tensor = value.toTensor();
            names.push_back(name);
            sources.push_back(tensor.requires_grad() ? tensor : tensor.requires_grad_());
        } else if (!m_kept.contains(name)) {
            return;
        }
        trace.values[name] = plain(value.toTensor());
    };
    const Values results = m_program->finish(m_program->start(inputs, job, watch), job, watch);

    std::vector<at::Tensor> outputs;
    std::vector<Tensor> shown;
    for (size_t i = m_mutationCount; i < results.size(); ++i) {
        if (results[i].isTensor()) {
            outputs.push_back(results[i].toTensor());
            shown.push_back(plain(outputs.back()));
        }
    }
    const std::vector<at::Tensor> gradients = differentiate(outputs, probe(shown), sources);
    for (size_t i = 0; i < names.size(); ++i) {
        if (gradients[i].defined()) {
            trace.gradients[names[i]] = plain(gradients[i]);
        }
    }
    return trace;
}

} // namespace bitpress
