#include "engine/runtime/program.h"

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/graph/kept_nodes.h"
#include "engine/graph/qdq.h"
#include "engine/runtime/aliasing.h"
#include "engine/runtime/aten.h"
#include "engine/runtime/dispatch.h"
#include "engine/runtime/state.h"

#include <ATen/CPUGeneratorImpl.h>

#include <algorithm>
#include <array>

namespace bitpress {
namespace {

c10::IValue listOf(const Values& items)
{
    c10::impl::GenericList list(c10::AnyType::get());
    list.reserve(items.size());
    for (const c10::IValue& item : items) {
        list.push_back(item);
    }
    return list;
}

struct LiteralConverter {
    c10::IValue operator()(bool value) const { return value; }
    c10::IValue operator()(int64_t value) const { return value; }
    c10::IValue operator()(double value) const { return value; }
    c10::IValue operator()(std::complex<double> value) const { return c10::complex<double>(value); }
    c10::IValue operator()(const std::string& text) const { return text; }
    c10::IValue operator()(DType dtype) const { return toAten(dtype); }
    c10::IValue operator()(StridedLayout) const { return c10::kStrided; }
    c10::IValue operator()(AnyDevice) const { return computeDevice(); }

    c10::IValue operator()(MemoryFormat format) const
    {
        using enum c10::MemoryFormat;
        return std::array{Contiguous, ChannelsLast, ChannelsLast3d, Preserve}.at(
            static_cast<size_t>(format));
    }

    /// Handles None, and subgraphs, which the kernel reads from its node instead.
    c10::IValue operator()(const auto&) const { return {}; }
};

Kernel kernelFor(const Node& node)
{
    try {
        if (const KernelFactory* builtin = findBuiltin(node.target)) {
            return (*builtin)(node);
        }
        if (const std::optional<c10::OperatorHandle> handle = findOperator(node.target)) {
            return dispatchKernel(*handle, node);
        }
    } catch (const std::logic_error& error) {
        throw cannotRun(node, error.what());
    }
    throw cannotRun(node);
}

} // namespace

const KernelFactory* findBuiltin(const std::string& target)
{
    static const Builtins all = [] {
        Builtins builtins = scalarOperators();
        builtins.merge(quantizationOperators());
        builtins.merge(higherOrderOperators());
        builtins.merge(convolutionOperators());
        builtins.merge(packedLayerOperators());
        builtins.merge(productOperators());
        builtins.merge(recurrentOperators());
        builtins.merge(visionOperators());
        builtins.merge(cacheOperators());
        builtins.merge(learningOperators());
        return builtins;
    }();
    static const KernelFactory kept = keptKernel;
    if (isKeptTarget(target)) {
        return &kept;
    }
    const auto found = all.find(target);
    return found == all.end() ? nullptr : &found->second;
}

Program::Program(const Graph& graph, const Weights& weights, size_t cacheBytes)
{
    const Aliasing aliasing(graph);
    for (const Weight& weight : weights) {
        const size_t slot = slotOf(weight.value);
        m_constants[slot] = toAten(weight.tensor);
        if (aliasing.isWritten(weight.value)) {
            m_writtenConstants.push_back(slot);
        }
    }
    for (const Argument& input : graph.inputs) {
        m_inputs.push_back(operandOf(input));
        const auto* value = input.as<ValueRef>();
        m_writtenInputs.push_back(value != nullptr && aliasing.isWritten(value->name));
    }
    for (const Node& node : graph.nodes) {
        addStep(node);
    }
    for (const Argument& output : graph.outputs) {
        m_outputs.push_back(operandOf(output));
    }
    planLifetimes(graph);
    convertWeights(graph, aliasing, cacheBytes);
}

Program::Program(const Model& model, size_t cacheBytes)
    : Program(model.graph, model.weights, cacheBytes)
{
    for (size_t i = 0; i < model.mutations.size(); ++i) {
        const auto buffer =
            std::ranges::find(model.weights, model.mutations[i].target, &Weight::name);
        if (buffer != model.weights.end() && model.mutations[i].kind != Mutation::Kind::Input) {
            m_mutations.emplace_back(slotOf(buffer->value), i);
        }
    }
}

void Program::convertWeights(const Graph& graph, const Aliasing& aliasing, size_t cacheBytes)
{
    const auto isConstant = [&](const ValueRef& value) {
        return !m_constants[slotOf(value.name)].isNone() && !aliasing.isWritten(value.name);
    };
    std::map<size_t, size_t> cached; // bytes by slot
    std::set<size_t> readByRuns;
    size_t total = 0;
    for (size_t i = 0; i < graph.nodes.size(); ++i) {
        const Node& node = graph.nodes[i];
        Step& step = m_steps[i];
        if (total >= cacheBytes || !isQdq(node) || !std::ranges::all_of(node.reads(), isConstant) ||
            aliasing.isWritten(node.result())) {
            for (const ValueRef& value : node.reads()) {
                readByRuns.insert(slotOf(value.name));
            }
            continue;
        }
        execute(step, m_constants, {}, {});
        step.kernel = nullptr;
        const size_t result = slotOf(node.result());
        total += cached[result] = m_constants[result].toTensor().nbytes();
        for (const size_t slot : step.lastUses) {
            if (cached.contains(slot) && !readByRuns.contains(slot)) {
                m_constants[slot] = c10::IValue();
                total -= cached[slot];
            }
        }
    }
    std::erase_if(m_steps, [](const Step& step) { return !step.kernel; });
}

size_t Program::slotOf(const std::string& name)
{
    const auto [entry, isNew] = m_slots.try_emplace(name, m_names.size());
    if (isNew) {
        m_names.push_back(name);
        m_constants.emplace_back();
    }
    return entry->second;
}

Program::Operand Program::operandOf(const Argument& argument)
{
    if (const auto* value = argument.as<ValueRef>()) {
        return {.slot = slotOf(value->name)};
    }
    const auto* list = argument.as<ArgumentList>();
    if (list == nullptr) {
        return {.literal = std::visit(LiteralConverter{}, argument.value)};
    }
    Operand operand;
    for (const Argument& item : list->items) {
        operand.items.push_back(operandOf(item));
    }
    if (argument.references().empty()) {
        return {.literal = operand.items.empty() ? listOf({}) : fetch(operand, {})};
    }
    return operand;
}

void Program::addStep(const Node& node)
{
    Step step{.kernel = kernelFor(node),
              .node = node.id,
              .target = node.target,
              .modulePath = node.modulePath()};
    for (const NamedArgument& input : node.inputs) {
        step.inputs.push_back(operandOf(input.argument));
    }
    // A higher-order operator's results may be recorded as one list; its kernel gives them flat.
    const auto* packed = node.outputs.size() == 1 && !node.subgraphs().empty()
                             ? node.outputs[0].as<ArgumentList>()
                             : nullptr;
    for (const Argument& output : packed != nullptr ? packed->items : node.outputs) {
        step.outputs.push_back(operandOf(output));
    }
    m_steps.push_back(std::move(step));
}

void Program::planLifetimes(const Graph& graph)
{
    std::set<std::string> needed;
    for (const Argument& output : graph.outputs) {
        for (const ValueRef& value : output.references()) {
            needed.insert(value.name);
        }
    }
    for (size_t i = graph.nodes.size(); i-- > 0;) {
        for (const auto& values : {graph.nodes[i].results(), graph.nodes[i].reads()}) {
            for (const ValueRef& value : values) {
                if (needed.insert(value.name).second) {
                    m_steps[i].lastUses.push_back(slotOf(value.name));
                }
            }
        }
    }
}

c10::IValue Program::fetch(const Operand& operand, const Values& slots)
{
    if (operand.items.empty()) {
        return operand.slot ? slots[*operand.slot] : operand.literal;
    }
    Values items;
    for (const Operand& item : operand.items) {
        items.push_back(fetch(item, slots));
    }
    return listOf(items);
}

void Program::store(const Operand& operand, c10::IValue value, Values& slots,
                    const Watcher& watch) const
{
    for (size_t i = 0; i < operand.items.size(); ++i) {
        store(operand.items[i], value.toListRef().at(i), slots, watch);
    }
    if (operand.slot) {
        slots[*operand.slot] = std::move(value);
        if (watch) {
            watch(m_names[*operand.slot], slots[*operand.slot]);
        }
    }
}

void Program::execute(const Step& step, Values& slots, const Job& job, const Watcher& watch) const
{
    const auto failure = [&](const std::string& reason) {
        return workError(msg("%1 failed in %2: %3")
                             .with(displayPath(step.modulePath), step.target, firstLine(reason)),
                         msg("Check that the samples have the shapes and values that the model "
                             "was exported for."),
                         reason);
    };
    Values arguments;
    arguments.reserve(step.inputs.size());
    for (const Operand& input : step.inputs) {
        arguments.push_back(fetch(input, slots));
    }
    try {
        Values results = step.kernel(std::move(arguments), job);
        for (size_t i = 0; i < std::min(step.outputs.size(), results.size()); ++i) {
            store(step.outputs[i], std::move(results[i]), slots, watch);
        }
    } catch (const Error&) {
        throw;
    } catch (const c10::Error& error) {
        throw failure(error.what_without_backtrace());
    } catch (const std::logic_error& error) {
        throw failure(error.what());
    } catch (const std::runtime_error& error) {
        throw failure(error.what());
    }
}

Values Program::valuesOf(const std::vector<Tensor>& inputs) const
{
    Values values(m_inputs.size()); // inputs fixed at export stay None
    size_t next = 0;
    for (size_t i = 0; i < m_inputs.size(); ++i) {
        if (m_inputs[i].slot) {
            const Tensor& input = inputs.at(next++);
            values[i] = toAten(m_writtenInputs[i] ? input.clone() : input);
        }
    }
    return values;
}

Values Program::initialSlots() const
{
    Values slots = m_constants;
    for (const size_t slot : m_writtenConstants) {
        slots[slot] = slots[slot].toTensor().clone(); // every run starts from the stored state
    }
    return slots;
}

Program::Run Program::start(const std::vector<Tensor>& inputs, const Job& job,
                            const Watcher& watch) const
{
    const auto isTensor = [](const Operand& input) { return input.slot.has_value(); };
    const auto calls = callsIn(inputs, std::ranges::count_if(m_inputs, isTensor));
    Values slots = initialSlots(); // its copies share the buffers that are written in place
    for (const std::vector<Tensor>& earlier : std::span(calls).first(calls.size() - 1)) {
        const Values outputs = finish(begin(slots, valuesOf(earlier), {}), job);
        for (const auto& [slot, output] : m_mutations) {
            slots[slot] = outputs.at(output);
        }
    }
    return begin(std::move(slots), valuesOf(calls.back()), watch);
}

Program::Run Program::begin(Values slots, Values inputs, const Watcher& watch) const
{
    for (size_t i = 0; i < m_inputs.size(); ++i) {
        store(m_inputs[i], std::move(inputs.at(i)), slots, watch);
    }
    return {std::move(slots)};
}

void Program::advance(Run& run, const std::string& node, const Job& job, const Watcher& watch) const
{
    for (; run.nextStep < m_steps.size(); ++run.nextStep) {
        const Step& step = m_steps[run.nextStep];
        if (!node.empty() && step.node == node) {
            return;
        }
        job.checkStop();
        execute(step, run.slots, job, watch);
        for (const Operand& input : step.inputs) {
            if (m_pager.isOn() && input.slot && run.slots[*input.slot].isTensor() &&
                run.slots[*input.slot].toTensor().has_storage()) {
                m_pager.release(run.slots[*input.slot].toTensor().const_data_ptr());
            }
        }
        for (const size_t slot : step.lastUses) {
            run.slots[slot] = c10::IValue();
        }
    }
}

const c10::IValue& Program::valueIn(const Run& run, const std::string& value) const
{
    return run.slots[m_slots.at(value)];
}

int64_t Program::bytesHeldBy(const Run& run) const
{
    int64_t bytes = 0;
    for (size_t slot = 0; slot < run.slots.size(); ++slot) {
        if (m_constants[slot].isNone() && run.slots[slot].isTensor() &&
            run.slots[slot].toTensor().defined()) {
            bytes += static_cast<int64_t>(run.slots[slot].toTensor().nbytes());
        }
    }
    return bytes;
}

Values Program::run(Values inputs, const Job& job, const Watcher& watch) const
{
    return finish(begin(initialSlots(), std::move(inputs), watch), job, watch);
}

Values Program::finish(Run run, const Job& job, const Watcher& watch) const
{
    advance(run, "", job, watch);
    Values outputs;
    for (const Operand& output : m_outputs) {
        outputs.push_back(fetch(output, run.slots));
    }
    return outputs;
}

void reseed()
{
    at::Generator generator = at::detail::getDefaultCPUGenerator();
    const std::scoped_lock lock(generator.mutex());
    generator.set_current_seed(0);
}

} // namespace bitpress
