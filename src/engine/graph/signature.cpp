#include "engine/graph/signature.h"

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/graph/batch_axis.h"
#include "engine/graph/cache.h"
#include "engine/graph/noise.h"

#include <algorithm>

namespace bitpress {
namespace {

/// Sets the root, the factor and the offset if the size is linear in one symbol.
void derive(Axis& axis, const std::string& expression)
{
    try {
        const SizeFormula formula = SizeFormula::parseSymbolic(expression);
        const auto at = [&](double root) { return formula.value([=](auto&) { return root; }); };
        const double factor = at(1) - at(0);
        constexpr double most = 1e9;
        if (formula.sizes().size() == 1 && formula.kind() == ValueKind::Int && factor >= 1 &&
            factor < most && std::abs(at(0)) < most && at(1000) == at(0) + (1000 * factor)) {
            axis.root = formula.sizes()[0].input;
            axis.factor = static_cast<int64_t>(factor);
            axis.offset = static_cast<int64_t>(at(0));
        }
    } catch (const std::invalid_argument&) { // only outputs have such complex sizes
        axis.root = expression;
    }
}

std::vector<InputPort> inputsOf(const Model& model)
{
    const std::vector<std::vector<std::string>> paths = model.inputPaths();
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

Axis axisOf(const Symbolic& size, const Model& model)
{
    if (const std::optional<int64_t> fixed = size.fixed()) {
        return Axis::fixedAt(*fixed);
    }
    // PyTorch names the sizes that it cannot know while tracing u0, u1 and so on.
    Axis axis{.symbol = size.expression,
              .dependsOnData = size.expression.find("Symbol('u") != std::string::npos};
    derive(axis, size.expression);
    if (size.expression.starts_with("Symbol('")) {
        axis.symbol = axis.root;
    }
    // torch.export records a minimum of 2 for unbounded sizes, as it assumes 0 and 1 never occur.
    constexpr int64_t unbounded = std::numeric_limits<int32_t>::max();
    const auto found = model.sizeRanges.find(axis.root);
    const auto [min, max] = found != model.sizeRanges.end() ? found->second : SizeRange();
    if (min > 2 && min < unbounded) {
        axis.min = std::max<int64_t>(axis.lengthFor(*min), 1);
    }
    if (max > 0 && max < unbounded) {
        axis.max = std::max(axis.lengthFor(*max), axis.min);
    }
    return axis;
}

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
    const std::optional<size_t> mask =
        inputNamed(isEncoderDecoder() ? cache::decoderMask : "attention_mask");
    return mask && inputs[*mask].batched && inputs[*mask].axes.size() == 2 ? mask : std::nullopt;
}

bool Signature::isEncoderDecoder() const
{
    return generates && inputs.size() > 2;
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

void Signature::inferBatchAxis()
{
    const auto hasAxes = [](const InputPort& port) { return !port.axes.empty(); };
    auto leader = std::ranges::find_if(
        inputs, [&](const InputPort& port) { return hasAxes(port) && !port.axes[0].isFixed(); });
    if (leader == inputs.end()) {
        leader = std::ranges::find_if(inputs, hasAxes);
    }
    takesWholeCalls = takesWholeCalls || leader == inputs.end();
    batch = takesWholeCalls ? Axis::fixedAt(1) : leader->axes[0];
    for (InputPort& port : inputs) {
        port.batched = !takesWholeCalls && hasAxes(port) &&
                       (batch.isFixed() ? port.axes[0].max == batch.max : !port.axes[0].isFixed());
    }
    while (inputs.size() > 1 && noiseKindOf(inputs.back().name)) {
        noise.insert(noise.begin(), inputs.back());
        inputs.pop_back();
    }
}

void Signature::adopt(std::vector<SizeFormula> conditions)
{
    for (const SizeFormula& guard : conditions) {
        const bool isBound = guard.target == "_operator.le" || guard.target == "_operator.ge";
        const auto* size =
            isBound ? std::get_if<SizeFormula::Size>(&guard.operands[0].leaf) : nullptr;
        const std::optional<size_t> input =
            size != nullptr ? inputNamed(size->input) : std::nullopt;
        if (input && guard.operands[1].target.empty() && guard.operands[1].sizes().empty() &&
            guard.operands[1].kind() == ValueKind::Int) {
            Axis& axis = inputs[*input].axes.at(size->axis);
            (guard.target == "_operator.le" ? axis.max : axis.min) =
                std::clamp(std::get<int64_t>(guard.operands[1].leaf), axis.min, axis.max);
            if (size->axis == 0 && inputs[*input].batched && axis.min <= batch.max &&
                batch.min <= axis.max) {
                batch.min = std::max(batch.min, axis.min);
                batch.max = std::min(batch.max, axis.max);
            }
        }
    }
    guards = std::move(conditions);
}

std::optional<std::string> Signature::brokenGuard(std::vector<Shape> shapes,
                                                  int64_t batchSize) const
{
    for (size_t i = 0; i < inputs.size(); ++i) {
        if (inputs[i].batched) {
            shapes.at(i).at(0) = batchSize;
        }
    }
    const auto isOfSamples = [&](const SizeFormula::Size& size) { // noise is drawn to fit
        return inputNamed(size.input).has_value();
    };
    for (const SizeFormula& guard : guards) {
        if (std::ranges::all_of(guard.sizes(), isOfSamples) &&
            !guard.holds([&](const SizeFormula::Size& size) {
                return static_cast<double>(shapes.at(*inputNamed(size.input)).at(size.axis));
            })) {
            return guard.text(
                [&](const std::string& name) { return inputs[*inputNamed(name)].name; });
        }
    }
    return std::nullopt;
}

std::optional<int64_t> Signature::batchSizeFrom(int64_t least,
                                                const std::vector<Shape>& shapes) const
{
    constexpr int64_t mostPadding = 64;
    for (int64_t size = least; size <= least + mostPadding; ++size) {
        if (!brokenGuard(shapes, size)) {
            return size;
        }
    }
    return std::nullopt;
}

std::vector<SizeFormula> conditionsOf(const Model& model)
{
    const auto both = [](const char* name, SizeFormula left, SizeFormula right) {
        return SizeFormula{std::string("_operator.") + name, {std::move(left), std::move(right)}};
    };
    const auto number = [](int64_t value) { return SizeFormula{.leaf = value}; };
    std::vector<SizeFormula> all;
    std::map<std::string, SizeFormula> roots;
    const std::vector<std::string> inputs = model.inputValues();
    for (const std::string& input : inputs) {
        const auto info = model.graph.tensors.find(input);
        for (int64_t i = 0; info != model.graph.tensors.end() && i < info->second.rank(); ++i) {
            const Axis axis = axisOf(info->second.sizes[i], model);
            if (axis.root.empty()) {
                continue;
            }
            const SizeFormula size{.leaf = SizeFormula::Size{input, i}};
            SizeFormula root = axis.offset == 0 ? size : both("sub", size, number(axis.offset));
            if (axis.factor > 1) {
                all.push_back(both("eq", both("mod", root, number(axis.factor)), number(0)));
                root = both("floordiv", root, number(axis.factor));
            }
            if (const auto [first, isNew] = roots.try_emplace(axis.root, root); !isNew) {
                all.push_back(both("eq", root, first->second));
                continue;
            }
            if (axis.min > 1) {
                all.push_back(both("ge", size, number(axis.min)));
            }
            if (axis.max < Axis().max) {
                all.push_back(both("le", size, number(axis.max)));
            }
        }
    }
    all.insert(all.end(), model.guards.begin(), model.guards.end());
    std::set<std::string> seen;
    std::erase_if(all, [&](const SizeFormula& guard) { return !seen.insert(guard.text()).second; });
    return all;
}

Signature signatureOf(const Model& model)
{
    Signature signature{.inputs = hasNoiseToLift(model) ? inputsOf(withNoiseLifted(model))
                                                        : inputsOf(model),
                        .takesWholeCalls = lacksBatchAxis(model.graph),
                        .generates = hasCache(model.graph)};
    signature.inferBatchAxis();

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
    signature.adopt(conditionsOf(model));
    for (const InputPort& port : signature.inputs) {
        Shape& shape = signature.exampleShapes.emplace_back();
        for (const Symbolic& size : model.graph.tensors.at(port.aliases.at(0)).sizes) {
            const auto* hint = std::get_if<int64_t>(&size.hint);
            shape.push_back(hint == nullptr || (shape.empty() && port.batched) ? 1 : *hint);
        }
    }
    return signature;
}

} // namespace bitpress
