#include "engine/learning/student.h"

#include "engine/learning/blocks.h"

#include <ATen/ops/scalar_tensor.h>
#include <c10/core/GradMode.h>

namespace bitpress {

Student::Student(const Model& model, Learnables learnables, bool inBfloat16)
    : m_model(trainable(model, inBfloat16)), m_learnables(std::move(learnables)),
      m_inBfloat16(inBfloat16)
{
    std::set<std::string> learned;
    for (const auto& [name, learnable] : m_learnables) {
        const Tensor& tensor = model.findWeight(name)->tensor;
        m_names[name] = name;
        learned.insert(name);
        for (const Weight* tied : model.weights.overlapping(tensor)) {
            if (tensor.count() > 0 && tied->tensor.identity() == tensor.identity()) {
                m_names[tied->value] = name;
                learned.insert(tied->value);
            }
        }
    }
    m_affected = valuesAffectedBy(m_model.graph, learned);
    const std::vector<size_t> starts = findBlocks(m_model.graph, m_affected);
    for (size_t i = 0; i + 1 < starts.size(); ++i) {
        Block& block = m_blocks.emplace_back(Segment(m_model, starts[i], starts[i + 1]));
        for (const std::string& weight : block.segment.weights()) {
            if (m_names.contains(weight)) {
                block.learnables.insert(m_names.at(weight));
            }
        }
        std::ranges::copy_if(block.segment.results(), std::back_inserter(block.results),
                             std::bind_front(&Student::isAffected, this));
    }
}

at::Tensor Student::floatWeight(const std::string& value) const
{
    return toAten(m_model.findWeight(value)->tensor).to(computeDevice());
}

Frame Student::run(size_t first, size_t end, Frame frame, const Job& job, int64_t seed) const
{
    const auto weightOf = [&](const std::string& value) {
        if (value == dropSeed) {
            return at::scalar_tensor(seed, at::kLong);
        }
        const auto name = m_names.find(value);
        return name != m_names.end() ? m_learnables.at(name->second).read() : floatWeight(value);
    };
    for (size_t i = first; i < end; ++i) {
        frame = m_blocks[i].segment.run(frame, weightOf, job);
    }
    return frame;
}

Frame Student::runInFloat(size_t first, size_t end, Frame frame, const Job& job,
                          const Segment::Watcher& watch) const
{
    const c10::NoGradGuard noGradients;
    for (size_t i = first; i < end; ++i) {
        frame = m_blocks[i].segment.run(frame, std::bind_front(&Student::floatWeight, this), job,
                                        watch);
    }
    return frame;
}

std::vector<at::Tensor> Student::outputsOf(const Frame& frame) const
{
    std::vector<at::Tensor> outputs;
    for (const Argument& output : m_model.graph.outputs) {
        const auto* value = output.as<ValueRef>();
        if (value != nullptr && value->kind == ValueKind::Tensor) {
            const auto found = frame.find(value->name);
            outputs.push_back(found != frame.end() ? found->second.toTensor()
                                                   : floatWeight(value->name));
        }
    }
    return outputs;
}

Student::Snapshot Student::snapshot() const
{
    Snapshot snapshot;
    for (const auto& [name, learnable] : m_learnables) {
        const at::Tensor& values = learnable.values;
        snapshot[name] = values.requires_grad() ? values.detach().clone() : values;
        if (learnable.steps.defined()) {
            snapshot[name + stepsSuffix] = learnable.steps.detach().to(at::kChar);
        }
    }
    return snapshot;
}

void Student::restore(const Snapshot& snapshot)
{
    for (auto& [name, learnable] : m_learnables) {
        if (snapshot.contains(name)) {
            learnable.values = snapshot.at(name);
        }
        if (snapshot.contains(name + stepsSuffix)) {
            learnable.steps = snapshot.at(name + stepsSuffix);
        }
    }
}

} // namespace bitpress
