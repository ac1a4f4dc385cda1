#include "engine/runtime/interpreter.h"

#include "engine/formats/pt2/archive.h"
#include "engine/graph/noise.h"
#include "engine/graph/qdq.h"
#include "engine/runtime/aten.h"
#include "engine/runtime/compute.h"
#include "engine/runtime/decoder.h"
#include "engine/runtime/fast_convolutions.h"
#include "engine/runtime/fast_products.h"
#include "engine/runtime/operators.h"
#include "engine/runtime/packed_layers.h"
#include "engine/runtime/program.h"
#include "engine/runtime/step_graphs.h"

#include <ATen/Parallel.h>
#include <c10/core/GradMode.h>

namespace bitpress {
namespace {

// Caps the cache of dequantized weights, so that a large model is not also held in float.
// Dequantizing the rest on every run costs little beside multiplying a batch by them.
constexpr size_t weightCacheBytes = size_t{64} << 20;

} // namespace

Interpreter::Interpreter(const Model& given, Kernels kernels)
    : m_kernels(kernels), m_generating(hasCache(given.graph) ? std::optional(given) : std::nullopt),
      m_mutationCount(given.mutations.size()), m_quantized(isQuantized(given.graph))
{
    Model model = withNoiseLifted(given);
    m_random = drawsRandomNumbers(model.graph);
    if (kernels == Kernels::Fastest) {
        model = withFastProducts(withFastConvolutions(withPackedLayers(std::move(model))));
    }
    at::internal::lazy_init_num_threads(); // OpenMP's setting is per thread
    auto program = std::make_unique<Program>(model, weightCacheBytes);
    if (kernels == Kernels::Fastest) {
        program->pageOut(model.weights);
    }
    m_program = std::move(program);
    for (const Weight& weight : model.weights) {
        weight.tensor.extent().release(); // page out; cached weights are not read again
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
    const Program::Watcher watchTensors = [&](const std::string& name, const c10::IValue& value) {
        if (value.isTensor() && value.toTensor().defined()) {
            watch(name, fromAten(value.toTensor()));
        }
    };
    const Program::Watcher watcher = watch ? watchTensors : nullptr;
    const Values results = m_program->finish(m_program->start(inputs, job, watcher), job, watcher);

    std::vector<Tensor> outputs;
    for (size_t i = m_mutationCount; i < results.size(); ++i) {
        if (results[i].isTensor()) {
            outputs.push_back(fromAten(results[i].toTensor().contiguous()));
        }
    }
    return outputs;
}

Decoder* Interpreter::decoder()
{
    if (m_generating && !m_decoder) {
        const StepGraphs graphs = stepGraphsOf(*m_generating, EncoderCache::FromEncoder);
        m_decoder = interpretSteps(graphs.step, graphs.encoder, m_kernels);
    }
    return m_decoder.get();
}

std::unique_ptr<Decoder> interpretSteps(const Model& step, const std::optional<Model>& encoder,
                                        Kernels kernels)
{
    const auto partOf = [&](const Model& model) {
        const Signature signature = signatureOf(model);
        return Decoder::Part{std::make_unique<Interpreter>(model, kernels), signature};
    };
    return std::make_unique<Decoder>(partOf(step),
                                     encoder ? std::optional(partOf(*encoder)) : std::nullopt);
}

void Interpreter::parkThreads(const Job&)
{
    restThreads();
}

std::string Interpreter::runtimeName() const
{
    return "LibTorch " + libtorchVersion();
}

} // namespace bitpress
