#include "engine/backends/onnx/optimum_layout.h"

#include "engine/runtime/step_graphs.h"

#include <algorithm>

namespace bitpress {
namespace {

using Port = OnnxGraph::Port;
using Renaming = std::function<std::string(const std::string&)>;

void renameValues(OnnxGraph::Body& body, const Renaming& rename)
{
    for (std::vector<Port>* ports : {&body.inputs, &body.outputs}) {
        for (Port& port : *ports) {
            port.name = rename(port.name);
        }
    }
    for (OnnxGraph::Operation& operation : body.operations) {
        std::ranges::transform(operation.inputs, operation.inputs.begin(), rename);
        std::ranges::transform(operation.outputs, operation.outputs.begin(), rename);
        for (const auto& [name, inner] : operation.bodies) {
            renameValues(*inner, rename);
        }
    }
}

const Port* portNamed(const std::vector<Port>& ports, const std::string& name)
{
    const auto found = std::ranges::find(ports, name, &Port::name);
    return found == ports.end() ? nullptr : &*found;
}

/// Puts the first step and the later ones into the branches of one graph, over one set of weights.
class MergedDecoder {
public:
    MergedDecoder(const OnnxGraph& first, OnnxGraph later)
        : m_merged{.opset = later.opset, .inputs = later.inputs, .metadata = later.metadata}
    {
        const Port& states = *portNamed(first.inputs, cache::encoderStates);
        m_merged.inputs.insert(m_merged.inputs.begin() + std::ssize(first.inputs) - 1, states);
        freeHeadSizes(std::get<int64_t>(states.axes.back()));
        m_merged.inputs.push_back({cacheBranchInput, DType::Bool, {int64_t{1}}});
        OnnxGraph::Operation choice{"If", "/If", {cacheBranchInput}};
        for (const Port& output : first.outputs) {
            const Port* extended = portNamed(later.outputs, output.name);
            m_merged.outputs.push_back(extended != nullptr ? *extended : keptCache(output, later));
            choice.outputs.push_back(output.name);
        }
        choice.bodies["else_branch"] = branchOf(first, "_first");
        choice.bodies["then_branch"] = branchOf(later, "_later");
        m_merged.operations.push_back(choice);
    }

    const OnnxGraph& graph() const { return m_merged; }

private:
    /// Optimum gives the empty cache heads of width / heads values, which need not be their size.
    void freeHeadSizes(int64_t width)
    {
        for (auto& [name, dtype, axes] : m_merged.inputs) {
            if (!name.starts_with(cache::pastPrefix)) {
                continue;
            }
            axes.at(2) = cache::isOfEncoder(name) ? "past_encoder_length" : axes[2];
            if (std::get<int64_t>(axes.at(1)) * std::get<int64_t>(axes.at(3)) != width) {
                axes[3] = "head_size";
            }
        }
    }

    /// The caller keeps the encoder's keys and values, so later steps give none rather than a copy.
    static Port keptCache(Port output, OnnxGraph& later)
    {
        const Shape none{0, std::get<int64_t>(output.axes.at(1)), 0,
                         std::get<int64_t>(output.axes.at(3))};
        const std::string constant = "/none_" + output.name;
        later.initializers[constant] = Tensor(output.dtype, none);
        later.operations.push_back({"Identity", constant + "/Identity", {constant}, {output.name}});
        output.axes[0] = "";
        output.axes[2] = "present_encoder_length";
        return output;
    }

    std::shared_ptr<OnnxGraph::Body> branchOf(const OnnxGraph& graph, const std::string& suffix)
    {
        std::map<std::string, std::string> outer{{"", ""}};
        for (const Port& input : graph.inputs) {
            outer[input.name] = input.name;
        }
        for (const auto& [name, tensor] : graph.initializers) {
            const std::string own = m_merged.initializers.contains(name) ? name + suffix : name;
            const std::string& stored =
                tensor.count() == 0 ? own
                                    : m_names.try_emplace(tensor.identity(), own).first->second;
            m_merged.initializers[outer[name] = stored] = tensor;
        }
        auto body = std::make_shared<OnnxGraph::Body>();
        body->operations = graph.operations;
        for (const Port& output : m_merged.outputs) {
            body->outputs.push_back(output);
            std::ranges::fill(body->outputs.back().axes, "");
        }
        renameValues(*body, [&](const std::string& name) {
            return outer.contains(name) ? outer[name] : name + suffix;
        });
        return body;
    }

    OnnxGraph m_merged;
    std::map<Tensor::Identity, std::string> m_names;
};

} // namespace

OnnxGraphs lowerToFiles(const Model& model, const Recipe& recipe, const Job& job)
{
    if (!hasCache(model.graph)) {
        return {lowerToOnnx(model, recipe, job)};
    }
    const StepGraphs steps = stepGraphsOf(model, EncoderCache::FromFirstStep);
    OnnxGraph later = lowerToOnnx(steps.step, recipe, job);
    if (!steps.encoder || !steps.firstStep) {
        return {later};
    }
    // The first step has all of the later ones' operators, and both branches need one opset.
    const OnnxGraph first = lowerToOnnx(*steps.firstStep, recipe, job);
    if (first.opset != later.opset) {
        Recipe newer = recipe;
        newer.onnx.opset = first.opset;
        later = lowerToOnnx(steps.step, newer, job);
    }
    OnnxGraph merged = MergedDecoder(first, std::move(later)).graph();
    merged.layerOperations = first.layerOperations;
    return {merged, lowerToOnnx(*steps.encoder, recipe, job)};
}

} // namespace bitpress
