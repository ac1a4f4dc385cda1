#include "engine/runtime/segment.h"

#include "engine/graph/emitter.h"
#include "engine/graph/layers.h"
#include "engine/graph/noise.h"
#include "engine/runtime/aten.h"
#include "engine/runtime/fast_convolutions.h"
#include "engine/runtime/gradients.h"
#include "engine/runtime/program.h"

#include <ATen/Parallel.h>
#include <ATen/cpu/Utils.h>

#include <utility>

namespace bitpress {
namespace {

/// A layer with fewer weights gains less than its casts cost.
constexpr int64_t fewestWeightsInBfloat16 = 4096;

bool gainsByBfloat16(const Node& node, const Model& model)
{
    const Weight* weight = model.findWeight(node.valueOf("weight"));
    return isMultiplying(layerKindOf(node)) && weight != nullptr &&
           weight->tensor.dtype() == DType::Float32 && weight->tensor.rank() > 1 &&
           weight->tensor.count() >= fewestWeightsInBfloat16 && weight->tensor.shape()[1] > 1;
}

Model withProductsInBfloat16(Model model)
{
    for (Node& node : std::exchange(model.graph.nodes, {})) {
        if (!gainsByBfloat16(node, model)) {
            model.graph.nodes.push_back(std::move(node));
            continue;
        }
        Emitter emitter(model.graph, node.moduleStack);
        for (const char* name : {"input", "weight", "bias"}) {
            if (node.find(name) != nullptr) {
                node.set(name, Argument::tensor(emitter.apply("aten.to.dtype", node.valueOf(name),
                                                              {{"dtype", {DType::BFloat16}}})));
            }
        }
        const std::string product = emitter.add(
            node.target, node.inputs, TensorInfo(emitter.info(node.result())), node.result());
        node.target = "aten.to.dtype";
        node.inputs = {{"self", Argument::tensor(product)}, {"dtype", {DType::Float32}}};
        model.graph.nodes.push_back(std::move(node));
    }
    return model;
}

} // namespace

bool hasFastBfloat16()
{
    const auto all = at::cpu::get_cpu_capabilities();
    const auto has = all.find("avx512_bf16");
    return computeDevice().is_cpu() && has != all.end() && has->second.toBool();
}

Model trainable(const Model& model, bool inBfloat16)
{
    const Model result = differentiable(withNoiseLifted(model));
    return withChannelsLast(inBfloat16 ? withProductsInBfloat16(result) : result);
}

Frame firstFrame(const Model& model, const std::vector<Tensor>& inputs)
{
    Frame frame;
    for (const std::string& value : model.inputValues()) {
        if (!value.empty()) {
            frame.emplace(value, toAten(inputs.at(frame.size())).to(computeDevice()));
        }
    }
    return frame;
}

Segment::Segment(const Model& model, size_t first, size_t end)
{
    at::internal::lazy_init_num_threads();
    const std::span nodes(model.graph.nodes);
    std::set<std::string> needed; // after the segment, and made before its end
    const auto need = [&](const std::vector<ValueRef>& values) {
        for (const ValueRef& value : values) {
            if (model.findWeight(value.name) == nullptr) {
                needed.insert(value.name);
            }
        }
    };
    for (const Argument& output : model.graph.outputs) {
        need(output.references());
    }
    for (size_t i = nodes.size(); i-- > end;) {
        for (const ValueRef& value : nodes[i].results()) {
            needed.erase(value.name);
        }
        need(nodes[i].reads());
    }
    Graph part{.nodes = {nodes.begin() + static_cast<ptrdiff_t>(first),
                         nodes.begin() + static_cast<ptrdiff_t>(end)}};
    std::set<std::string> known;
    for (const Node& node : part.nodes) {
        for (const ValueRef& value : node.reads()) {
            if (known.insert(value.name).second) {
                (model.findWeight(value.name) != nullptr ? m_weights : m_inputs)
                    .push_back(value.name);
            }
        }
        for (const ValueRef& value : node.results()) {
            known.insert(value.name);
            if (needed.erase(value.name) > 0) {
                m_results.push_back(value.name);
            }
        }
    }
    m_passed.assign(needed.begin(), needed.end());
    for (const auto& names : {m_inputs, m_weights}) {
        std::ranges::transform(names, std::back_inserter(part.inputs), Argument::tensor);
    }
    std::ranges::transform(m_results, std::back_inserter(part.outputs), Argument::tensor);
    m_program = std::make_shared<Program>(part);
}

Frame Segment::run(const Frame& before, const WeightSource& weightOf, const Job& job,
                   const Watcher& watch) const
{
    Values inputs;
    for (const std::string& value : m_inputs) {
        inputs.push_back(before.at(value));
    }
    for (const std::string& value : m_weights) {
        inputs.emplace_back(weightOf(value));
    }
    reseed();
    const Values results = m_program->run(std::move(inputs), job, watch);
    Frame after;
    for (size_t i = 0; i < results.size(); ++i) {
        after[m_results[i]] = results[i];
    }
    for (const std::string& value : m_passed) {
        after[value] = before.at(value);
    }
    return after;
}

} // namespace bitpress
