#include "engine/graph/signature.h"

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/graph/noise.h"

#include <algorithm>

namespace bitpress {
namespace {

Axis axisOf(const Symbolic& size, const Model& model)
{
    if (const std::optional<int64_t> fixed = size.fixed()) {
        return Axis::fixedAt(*fixed);
    }
    Axis axis{.symbol = size.expression};
    if (size.expression.starts_with("Symbol('")) {
        axis.symbol = split(size.expression, '\'').at(1);
    }
    if (const auto range = model.sizeRanges.find(axis.symbol); range != model.sizeRanges.end()) {
        // Export records 2 where any size will do, because it reasons as if 0 and 1 never occur.
        axis.min = range->second.min.value_or(1) <= 2 ? 1 : *range->second.min;
        axis.max = range->second.max.value_or(axis.max);
    }
    return axis;
}

/// Each flat input's path, starting with the name of its argument of `forward`.
std::vector<std::vector<std::string>> inputPaths(const Model& model)
{
    std::vector<std::vector<std::string>> paths = model.inputNesting.leafPaths();
    for (std::vector<std::string>& path : paths) {
        if (path.size() < 2) {
            continue;
        }
        const bool positional = path.front() == "0";
        path.erase(path.begin());
        for (size_t i = 0; positional && i < model.argumentNames.size(); ++i) {
            if (path.front() == std::to_string(i)) {
                path.front() = model.argumentNames[i];
            }
        }
    }
    paths.resize(model.graph.inputs.size());
    return paths;
}

std::vector<InputPort> inputsOf(const Model& model)
{
    const std::vector<std::vector<std::string>> paths = inputPaths(model);
    std::vector<InputPort> ports;
    for (size_t i = 0; i < paths.size(); ++i) {
        const auto* value = model.graph.inputs[i].as<ValueRef>();
        if (value == nullptr) {
            continue; // fixed at export
        }
        if (value->kind != ValueKind::Tensor) {
            throw inputError(msg("The input \"%1\" is a number, not a tensor.").with(value->name),
                             msg("Export the model with that input fixed, or as a tensor."));
        }
        const std::vector<std::string>& path = paths[i];
        const TensorInfo& info = model.graph.tensors.at(value->name);
        InputPort port{.name = path.size() == 1 && isIdentifier(path[0]) ? path[0] : value->name,
                       .aliases = {value->name},
                       .dtype = info.dtype};
        if (path.size() > 1) {
            port.aliases.insert(port.aliases.end(), {join(path, "."), join(path, "/")});
            if (std::ranges::count_if(paths, [&](const auto& other) {
                    return !other.empty() && other.back() == path.back();
                }) == 1) {
                port.aliases.push_back(path.back());
            }
        }
        for (const Symbolic& size : info.sizes) {
            port.axes.push_back(axisOf(size, model));
        }
        ports.push_back(std::move(port));
    }
    return ports;
}

std::string outputName(const std::vector<std::string>& path)
{
    const std::string name = join(path, "_");
    if (name.empty()) {
        return "output";
    }
    return name.front() >= '0' && name.front() <= '9' ? "output_" + name : name;
}

} // namespace

std::string InputPort::shapeText() const
{
    std::vector<std::string> sizes;
    for (const Axis& axis : axes) {
        const bool isBatch = batched && sizes.empty();
        sizes.push_back(isBatch ? "N" : (axis.isFixed() ? std::to_string(axis.min) : "?"));
    }
    return "[" + join(sizes) + "]";
}

std::optional<size_t> Signature::inputNamed(std::string_view name) const
{
    for (size_t i = 0; i < inputs.size(); ++i) {
        if (inputs[i].name == name || std::ranges::count(inputs[i].aliases, name) > 0) {
            return i;
        }
    }
    return std::nullopt;
}

std::optional<size_t> Signature::maskInput() const
{
    const std::optional<size_t> mask = inputNamed("attention_mask");
    return mask && inputs[*mask].batched && inputs[*mask].axes.size() == 2 ? mask : std::nullopt;
}

std::vector<InputPort> Signature::inputsAndNoise() const
{
    std::vector<InputPort> all = inputs;
    all.insert(all.end(), noise.begin(), noise.end());
    return all;
}

void Signature::rename(const std::vector<std::string>& inputNames,
                       const std::vector<std::string>& outputNames)
{
    for (size_t i = 0; inputNames.size() == inputs.size() && i < inputs.size(); ++i) {
        inputs[i].aliases.push_back(std::exchange(inputs[i].name, inputNames[i]));
    }
    for (size_t i = 0; outputNames.size() == outputs.size() && i < outputs.size(); ++i) {
        outputs[i] = outputNames[i];
    }
}

void Signature::settleInputs()
{
    const auto hasAxes = [](const InputPort& port) { return !port.axes.empty(); };
    auto leader = std::ranges::find_if(
        inputs, [&](const InputPort& port) { return hasAxes(port) && !port.axes[0].isFixed(); });
    if (leader == inputs.end()) {
        leader = std::ranges::find_if(inputs, hasAxes);
    }
    if (leader == inputs.end()) {
        throw inputError(msg("The model has no input with a batch axis."),
                         msg("Export it with inputs whose first axis counts the samples."));
    }
    batch = leader->axes[0];
    for (InputPort& port : inputs) {
        port.batched = hasAxes(port) &&
                       (batch.isFixed() ? port.axes[0].max == batch.max : !port.axes[0].isFixed());
    }
    while (inputs.size() > 1 && noiseKindOf(inputs.back().name)) {
        noise.insert(noise.begin(), inputs.back());
        inputs.pop_back();
    }
}

Signature signatureOf(const Model& model)
{
    Signature signature{.inputs = hasNoiseToLift(model) ? inputsOf(withNoiseLifted(model))
                                                        : inputsOf(model)};
    signature.settleInputs();

    std::set<std::string> taken;
    for (const InputPort& port : signature.inputs) {
        taken.insert(port.name);
    }
    const std::vector<Argument> outputs = model.userOutputs();
    std::vector<std::vector<std::string>> paths = model.outputNesting.leafPaths();
    paths.resize(outputs.size());
    for (size_t i = 0; i < outputs.size(); ++i) {
        const auto* value = outputs[i].as<ValueRef>();
        if (value == nullptr || value->kind != ValueKind::Tensor) {
            continue;
        }
        const TensorInfo& info = model.graph.tensors.at(value->name);
        OutputForm& form = signature.outputForms.emplace_back(info.dtype);
        for (const Symbolic& size : info.sizes) {
            form.axes.push_back(axisOf(size, model));
        }
        std::string name = outputName(paths[i]);
        while (!taken.insert(name).second) {
            name += "_out";
        }
        signature.outputs.push_back(name);
    }
    signature.rename(model.inputLabels, model.outputLabels);
    return signature;
}

} // namespace bitpress
