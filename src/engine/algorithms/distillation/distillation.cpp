#include "engine/algorithms/distillation/distillation.h"

#include "engine/learning/optimizer.h"
#include "engine/learning/training.h"

#include <c10/core/GradMode.h>

#include <ranges>

namespace bitpress {
namespace {

/// Activations beyond this are not kept for the backward pass, but computed again.
constexpr double mostBytesForBackward = 1.5e9;
/// The weights are kept too, in up to four bytes each.
constexpr double bytesKeptOfWeight = 4;
/// The rates are high at first, so only later legs that fail to lower the loss count as
/// overfitting.
constexpr int64_t patientLegs = 5;
constexpr int64_t mostFailures = 3;
/// A leg that ends this far above the best loss is undone.
constexpr double mostExcessOfLeg = 1.08;
constexpr Optimizer::Rates distillationRates{
    .scales = 0.0002, .ranges = 0.002, .vectors = 0.0002, .matrices = 0.001};

class Distiller {
public:
    explicit Distiller(Training& training)
        : m_training(training), m_student(training.student()), m_job(training.job())
    {
        const std::vector<Workload>& workloads = training.workloads();
        const auto size = static_cast<double>(training.batchSize());
        m_starts = {workloads.size()};
        double bytes = 0;
        for (size_t block = workloads.size(); block-- > 0;) {
            const Workload& work = workloads[block];
            const double own = (work.bytesOfSample * size) + (work.weights * bytesKeptOfWeight);
            if (bytes > 0 && bytes + own > mostBytesForBackward) {
                m_starts.insert(m_starts.begin(), block + 1);
                bytes = 0;
            }
            bytes += own;
            m_secondsToRepeat += m_starts.size() > 1 ? work.forwards(training.batchSize()) : 0;
        }
        m_starts.insert(m_starts.begin(), 0);
    }

    void run()
    {
        const auto names = std::views::keys(m_student.learnables());
        const bool learnsMatrices =
            std::ranges::any_of(m_student.learnables(), [](const auto& entry) {
                return entry.second.kind == Learnable::Kind::Matrix;
            });
        const Workload whole = m_training.wholeWorkload();
        const int64_t size = m_training.batchSize();
        const double perStep = whole.step(size, learnsMatrices) + whole.forwards(size) +
                               m_secondsToRepeat + m_training.secondsToLoad();
        const int64_t legs = Training::measuredLegs;
        const int64_t inLeg =
            std::max<int64_t>(std::min<int64_t>(std::llround(m_training.plannedSeconds() / perStep),
                                                m_training.batchCount()) /
                                  legs,
                              1);
        Optimizer optimizer(m_student, {names.begin(), names.end()},
                            distillationRates.forSteps(inLeg * legs));
        optimizer.restore(m_training.savedState());
        for (int64_t leg = m_training.finishedLegs(); leg < legs; ++leg) {
            if (!(m_training.excess() <= mostExcessOfLeg)) {
                optimizer.backOff(m_training.best());
            }
            const auto step = [&](int64_t own) {
                const int64_t number = (leg * inLeg) + own;
                // Backwards, since the other repairs have fitted the first batches.
                addGradients(m_training.batch(m_training.batchCount() - 1 -
                                              (number % m_training.batchCount())));
                optimizer.step(static_cast<double>(number) / static_cast<double>(legs * inLeg));
            };
            const bool overfits =
                std::min(m_training.failuresInRow(), leg - patientLegs) >= mostFailures;
            if (overfits ||
                !m_training.schedule().run(inLeg, static_cast<double>(leg + 1) / legs, step)) {
                return;
            }
            m_training.finishLeg(optimizer.state());
        }
    }

private:
    /// Makes the values that depend on learnables collect gradients of their own.
    Frame withLeaves(Frame frame) const
    {
        for (auto& [name, value] : frame) {
            if (m_student.isAffected(name)) {
                value = value.toTensor().detach().requires_grad_();
            }
        }
        return frame;
    }

    /// Gradient checkpointing (Chen et al. 2016), with a part between each two of `m_starts`.
    void addGradients(const Batch& batch) const
    {
        const std::vector<at::Tensor> expected = m_training.teachersOutputs(batch);
        std::vector frames{firstFrame(m_student.model(), batch.inputs)};
        for (size_t part = 0; part + 2 < m_starts.size(); ++part) {
            const c10::NoGradGuard noGradients;
            frames.push_back(
                withLeaves(m_student.run(m_starts[part], m_starts[part + 1], frames[part], m_job)));
        }
        for (size_t part = frames.size(); part-- > 0;) {
            const Frame after =
                m_student.run(m_starts[part], m_starts[part + 1], frames[part], m_job);
            if (part + 1 == frames.size()) {
                backpropagate({m_training.loss()(expected, m_student.outputsOf(after), batch)});
                continue;
            }
            std::vector<at::Tensor> roots;
            std::vector<at::Tensor> seeds;
            for (const auto& [name, leaf] : frames[part + 1]) {
                if (m_student.isAffected(name) && leaf.toTensor().grad().defined() &&
                    after.at(name).toTensor().requires_grad()) {
                    roots.push_back(after.at(name).toTensor());
                    seeds.push_back(leaf.toTensor().grad());
                }
            }
            backpropagate(roots, seeds);
        }
    }

    Training& m_training;
    Student& m_student;
    const Job& m_job;
    /// The first block of each part, and then the number of blocks.
    std::vector<size_t> m_starts;
    double m_secondsToRepeat = 0;
};

class Distillation : public Algorithm {
public:
    Distillation()
        : Algorithm({.name = "distillation",
                     .title = msg("Distillation"),
                     .purpose = msg("Learns the scales, norms and biases from the float model's "
                                    "outputs."),
                     .isSlow = true,
                     .learningShare = 1})
    {
    }

    void learn(Training& training) const override { Distiller(training).run(); }
};

} // namespace

const Algorithm* distillation()
{
    static const Distillation instance;
    return &instance;
}

} // namespace bitpress
