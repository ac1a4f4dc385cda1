#include "engine/runtime/interpreter.h"

#include "engine/formats/pt2/archive.h"
#include "engine/graph/noise.h"
#include "engine/graph/qdq.h"
#include "engine/runtime/aliasing.h"
#include "engine/runtime/aten.h"
#include "engine/runtime/operators.h"
#include "engine/runtime/program.h"

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/Parallel.h>
#include <c10/core/GradMode.h>

namespace bitpress {
namespace {

void reseed()
{
    at::Generator generator = at::detail::getDefaultCPUGenerator();
    const std::scoped_lock lock(generator.mutex());
    generator.set_current_seed(0);
}

} // namespace

Interpreter::Interpreter(const Model& given)
    : m_mutationCount(given.mutations.size()), m_quantized(isQuantized(given.graph))
{
    const Model model = withNoiseLifted(given);
    m_random = drawsRandomNumbers(model.graph);
    at::internal::lazy_init_num_threads(); // OpenMP's setting is per thread
    m_program = std::make_unique<Program>(model.graph, model.weights);
    const Aliasing aliasing(model.graph);
    for (const Argument& input : model.graph.inputs) {
        const auto* value = input.as<ValueRef>();
        if (value == nullptr) {
            m_inputUses.push_back(InputUse::Fixed);
        } else {
            m_inputUses.push_back(aliasing.isWritten(value->name) ? InputUse::Written
                                                                  : InputUse::Read);
        }
    }
}

Interpreter::~Interpreter() = default;

std::vector<Tensor> Interpreter::run(const std::vector<Tensor>& inputs, const Job& job)
{
    return runWatched(inputs, job, {});
}

std::vector<Tensor> Interpreter::runWatched(const std::vector<Tensor>& inputs, const Job& job,
                                            const Watcher& watch)
{
    at::internal::lazy_init_num_threads();
    const c10::NoGradGuard noGradients;
    if (m_random) {
        reseed();
    }
    Values values;
    size_t next = 0;
    for (const InputUse use : m_inputUses) {
        if (use == InputUse::Fixed) {
            values.emplace_back(); // the graph holds the constant itself
        } else {
            const Tensor& input = inputs.at(next++);
            values.emplace_back(toAten(use == InputUse::Written ? input.clone() : input));
        }
    }
    const Program::Watcher watchTensors = [&](const std::string& name, const c10::IValue& value) {
        if (value.isTensor() && value.toTensor().defined()) {
            watch(name, fromAten(value.toTensor()));
        }
    };
    const Values results = m_program->run(std::move(values), job, watch ? watchTensors : nullptr);

    std::vector<Tensor> outputs;
    for (size_t i = m_mutationCount; i < results.size(); ++i) {
        if (results[i].isTensor()) {
            outputs.push_back(fromAten(results[i].toTensor().contiguous()));
        }
    }
    return outputs;
}

std::string Interpreter::runtimeName() const
{
    return "LibTorch " + libtorchVersion();
}

} // namespace bitpress
