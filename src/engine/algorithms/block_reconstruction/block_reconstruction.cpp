#include "engine/algorithms/block_reconstruction/block_reconstruction.h"

#include "engine/learning/optimizer.h"
#include "engine/learning/training.h"

#include <c10/core/GradMode.h>

namespace bitpress {
namespace {

constexpr int64_t mostStepsInBlock = 2000;
/// A block sees each of its batches about this often. Further batches take two passes forwards
/// each.
constexpr int64_t passesOverPool = 4;
constexpr size_t mostBytesInPool = size_t{1536} << 20U;
constexpr int64_t checksInBlock = 2;
constexpr Optimizer::Rates blockRates{
    .codes = 0.02, .scales = 0.001, .ranges = 0.01, .vectors = 0.001};
/// Half way, the steps' noise may raise the loss by this factor and still end well.
constexpr double mostExcessInBlock = 1.1;

/// A batch that has run up to some block, in both models.
struct PausedBatch {
    /// Without its inputs.
    Batch batch;
    Frame compressed;
    /// The float model's values after that block.
    Frame wanted;

    size_t bytes() const
    {
        size_t sum = 0;
        for (const Frame* frame : {&compressed, &wanted}) {
            for (const auto& [name, value] : *frame) {
                sum +=
                    value.isTensor() && value.toTensor().defined() ? value.toTensor().nbytes() : 0;
            }
        }
        return sum;
    }
};

class Reconstruction {
public:
    explicit Reconstruction(Training& training)
        : m_training(training), m_student(training.student()), m_job(training.job())
    {
        const Workload whole = training.wholeWorkload();
        const int64_t size = training.batchSize();
        // Each block also measures the held-out batches, and moves them on.
        const double checking = whole.forwards(size) * (checksInBlock + 3) *
                                static_cast<double>(training.heldOut().size());
        const double perStep =
            whole.step(size, true) +
            (((2 * whole.forwards(size)) + training.secondsToLoad()) / passesOverPool);
        const double seconds = training.plannedSeconds();
        m_steps =
            std::clamp<int64_t>(std::llround(std::max(seconds - checking, seconds / 2) / perStep),
                                checksInBlock, std::min(mostStepsInBlock, training.batchCount()));
        for (const Student::Block& block : m_student.blocks()) {
            for (const std::string& name : block.learnables) {
                ++m_readers[name];
            }
        }
    }

    void run()
    {
        const std::vector<Workload>& workloads = m_training.workloads();
        const auto secondsOf = [&](const Workload& work) {
            return work.step(m_training.batchSize(), true);
        };
        double done = 0;
        for (size_t block = 0; block < workloads.size(); ++block) {
            const double share =
                secondsOf(workloads[block]) / secondsOf(m_training.wholeWorkload());
            if (std::cmp_greater_equal(block, m_training.finishedLegs())) {
                moveTo(block);
                if (!learnBlock(block, done, share)) {
                    return;
                }
                m_training.finishLeg();
            }
            done += share;
        }
    }

private:
    bool isLast(size_t block) const { return block + 1 == m_student.blocks().size(); }

    PausedBatch pausedAt(size_t block, Batch batch) const
    {
        const Frame first = firstFrame(m_student.model(), std::exchange(batch.inputs, {}));
        return {std::move(batch), m_student.run(0, block, first, m_job),
                m_student.runInFloat(0, isLast(block) ? block : block + 1, first, m_job)};
    }

    /// The last block's outputs may be huge, so for it `wanted` stays before the block.
    void advance(PausedBatch& paused, size_t block) const
    {
        paused.compressed = m_student.run(block - 1, block, paused.compressed, m_job);
        if (!isLast(block)) {
            paused.wanted = m_student.runInFloat(block, block + 1, paused.wanted, m_job);
        }
    }

    /// The pool holds the first batches, as many as fit. It grows as the activations shrink.
    void moveTo(size_t block)
    {
        const c10::NoGradGuard noGradients;
        for (PausedBatch& paused : m_heldOut) {
            advance(paused, block);
        }
        for (size_t i = m_heldOut.size(); i < m_training.heldOut().size(); ++i) {
            m_heldOut.push_back(pausedAt(block, m_training.heldOut()[i]));
        }
        const auto wanted = static_cast<size_t>((m_steps + passesOverPool - 1) / passesOverPool);
        size_t count = 0;
        for (size_t bytes = 0; count < wanted && bytes < mostBytesInPool; ++count) {
            if (count < m_pool.size()) {
                advance(m_pool[count], block);
            } else {
                m_pool.push_back(pausedAt(block, m_training.batch(std::ssize(m_pool))));
            }
            bytes += m_pool[count].bytes();
        }
        m_pool.resize(count);
    }

    at::Tensor lossOf(size_t block, const PausedBatch& paused, int64_t seed) const
    {
        const Frame after = m_student.run(block, block + 1, paused.compressed, m_job, seed);
        if (isLast(block)) {
            const Frame wanted = m_student.runInFloat(block, block + 1, paused.wanted, m_job);
            return m_training.loss()(m_student.outputsOf(wanted), m_student.outputsOf(after),
                                     paused.batch);
        }
        at::Tensor sum = toAten(Tensor(DType::Float32, {})).to(computeDevice());
        for (const std::string& value : m_student.blocks()[block].results) {
            const at::Tensor& expected = paused.wanted.at(value).toTensor();
            const at::Tensor& actual = after.at(value).toTensor();
            if (expected.sizes() == actual.sizes() && expected.numel() > 0) {
                sum = sum.add(featureLoss(expected, actual, paused.batch));
            }
        }
        return sum;
    }

    double heldOutLossOf(size_t block) const
    {
        const c10::NoGradGuard noGradients;
        double sum = 0;
        for (const PausedBatch& paused : m_heldOut) {
            sum += lossOf(block, paused, 0).item().toDouble();
        }
        return sum;
    }

    /// Keeps the block's best state on the held-out samples. False if the user ended the learning.
    bool learnBlock(size_t block, double done, double share)
    {
        std::set<std::string> names = m_student.blocks()[block].learnables;
        std::erase_if(names, [&](const std::string& name) { return m_readers.at(name) > 1; });
        Student::Snapshot best = m_student.snapshot();
        double least = heldOutLossOf(block);
        bool goesOn = true;
        {
            Optimizer optimizer(m_student, names, blockRates.forSteps(m_steps));
            const int64_t count = optimizer.hasWork() ? m_steps / checksInBlock : 1;
            for (int64_t check = 0; check < checksInBlock && goesOn; ++check) {
                const double until =
                    done + (share * static_cast<double>(check + 1) / checksInBlock);
                goesOn = m_training.schedule().run(count, until, [&](int64_t own) {
                    const int64_t step = (check * count) + own;
                    backpropagate({lossOf(block, m_pool[step % m_pool.size()], step + 1)});
                    optimizer.step(static_cast<double>(step) /
                                   static_cast<double>(count * checksInBlock));
                });
                const double loss = heldOutLossOf(block);
                if (loss < least) {
                    least = loss;
                    best = m_student.snapshot();
                } else if (!(loss < least * mostExcessInBlock)) {
                    optimizer.backOff(best);
                }
            }
        }
        m_student.restore(best);
        return goesOn;
    }

    Training& m_training;
    Student& m_student;
    const Job& m_job;
    int64_t m_steps = 0;
    /// How many blocks read each learnable. One that several read is left to distillation.
    std::map<std::string, int> m_readers;
    std::vector<PausedBatch> m_pool;
    std::vector<PausedBatch> m_heldOut;
};

class BlockReconstruction : public Algorithm {
public:
    BlockReconstruction()
        : Algorithm(
              {.name = "block_reconstruction",
               .title = msg("Block reconstruction"),
               .purpose = msg("Learns each block's rounding, scales and ranges from the float "
                              "block."),
               .isSlow = true,
               .learningShare = 2})
    {
    }

    void learn(Training& training) const override { Reconstruction(training).run(); }
};

} // namespace

const Algorithm* blockReconstruction()
{
    static const BlockReconstruction instance;
    return &instance;
}

} // namespace bitpress
