#include "engine/runtime/stepper.h"

#include "engine/graph/layers.h"
#include "engine/graph/noise.h"
#include "engine/runtime/aten.h"
#include "engine/runtime/program.h"

#include <ATen/Parallel.h>
#include <c10/core/GradMode.h>

#include <algorithm>
#include <ranges>

namespace bitpress {

struct Stepper::State {
    Program program;
    std::vector<std::string> layers;
    std::vector<Program::Run> runs;
};

Stepper::Stepper(const Model& given)
{
    at::internal::lazy_init_num_threads();
    const Model model = withNoiseLifted(given);
    m_state = std::make_unique<State>(Program(model));
    m_state->program.pageOut(model.weights);
    for (const Node& node : model.graph.nodes) {
        if (layerKindOf(node) != LayerKind::Other) {
            m_state->layers.push_back(node.id);
        }
    }
}

Stepper::~Stepper() = default;

std::map<std::string, int64_t> Stepper::peakBytes(const std::vector<Tensor>& inputs,
                                                  const Job& job) const
{
    const c10::NoGradGuard noGradients;
    const Program& program = m_state->program;
    Program::Run run = program.start(inputs, job);
    std::map<std::string, int64_t> peaks;
    for (const std::string& layer : m_state->layers) {
        program.advance(run, layer, job);
        peaks[layer] = program.bytesHeldBy(run);
    }
    int64_t most = 0;
    for (const std::string& layer : std::views::reverse(m_state->layers)) {
        most = peaks[layer] = std::max(most, peaks[layer]);
    }
    return peaks;
}

void Stepper::start(const std::vector<Tensor>& inputs)
{
    m_state->runs.push_back(m_state->program.start(inputs, {}));
}

Tensor Stepper::inputOf(size_t batch, const Node& layer, const Job& job)
{
    const c10::NoGradGuard noGradients;
    reseed();
    Program::Run& run = m_state->runs.at(batch);
    m_state->program.advance(run, layer.id, job);
    return fromAten(m_state->program.valueIn(run, layer.valueOf("input")).toTensor());
}

} // namespace bitpress
