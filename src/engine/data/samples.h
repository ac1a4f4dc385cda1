#pragma once

#include "engine/data/dataset.h"

#include <functional>
#include <limits>

namespace bitpress {

class Decoder;
class Runner;

struct Batch {
    /// The model's inputs, followed by its noise inputs. If the model needs a larger batch than
    /// there are samples, the last sample is repeated as padding. For a model with state, the
    /// inputs of the calls before this one follow; see `callsIn`.
    std::vector<Tensor> inputs;
    /// Covers only the real samples, not the padding.
    GroundTruth groundTruth;
    int64_t paddedSize = 0;
    std::shared_ptr<const InputSpec> inputSpec;

    int64_t size() const { return groundTruth.samples; }
    /// The outputs without the rows of repeated samples.
    std::vector<Tensor> withoutPadding(std::vector<Tensor> outputs) const;
    /// What the task scores: the runner's outputs without padding, and any texts that it writes.
    std::vector<Tensor> answerOf(Runner& runner, const Job& job) const;
};

/// An ordered subset of a dataset. Cheap to copy; samples are read on demand.
class Samples {
public:
    Samples() = default;
    /// All of the dataset's samples. With a seed they are shuffled and stratified, so that any
    /// slice has the overall class proportions; without one they keep the source's order. The parts
    /// of a whole stay together.
    Samples(std::shared_ptr<const Dataset> dataset, const InputSpec& inputSpec,
            std::optional<uint64_t> seed);

    int64_t size() const { return std::ssize(m_order); }
    bool empty() const { return m_order.empty(); }
    const InputSpec& inputSpec() const { return *m_inputSpec; }
    std::string nameOf(int64_t position) const { return m_dataset->nameOf(m_order.at(position)); }
    std::string textOf(int64_t position) const { return m_dataset->textOf(m_order.at(position)); }
    std::vector<float> soundOf(int64_t position) const
    {
        return m_dataset->soundOf(m_order.at(position));
    }

    const Dataset& dataset() const { return *m_dataset; }
    /// The sample's index in `dataset`.
    int64_t indexAt(int64_t position) const { return m_order.at(position); }

    bool variesInSize() const { return m_dataset && m_dataset->variesInSize(); }

    /// The same samples, for a model whose card would name `task`.
    Samples withTask(const Task* task) const;
    /// The source's own validation split; may be empty.
    Samples heldOut(std::optional<uint64_t> seed) const;
    /// Up to `count` samples from position `first` on.
    Samples slice(int64_t first, int64_t count = std::numeric_limits<int64_t>::max()) const;
    /// The first `count` samples, or fewer where each holds many answers, such as tokens or boxes.
    Samples evaluationSubset(int64_t count) const;
    Samples pick(const std::vector<int64_t>& positions) const;
    /// Appends `others`, which must come from the same dataset.
    Samples followedBy(const Samples& others) const;
    /// For a policy that draws noise and has few samples, copies of them with other noise. A meter
    /// that has had these samples averages over the copies; see `GroundTruth::redrawnFrom`.
    std::vector<Samples> furtherDraws() const;
    /// Removes the samples whose content is in `others`, so that renamed copies are removed too.
    Samples without(const Samples& others, const Job& job = {}) const;
    /// A cheap hash of the samples' names, order and file stamps; no content is read.
    std::string fingerprint() const;
    /// A SHA-256 of the samples' content in order, independent of their paths and names.
    std::string digest(const Job& job) const;

    /// Each input's shape for the dataset's largest sample.
    std::vector<Shape> largestShapes() const;
    /// A copy with a further cap on the batch size, which its slices and picks inherit.
    Samples inBatchesOfAtMost(int64_t size) const;
    int64_t largestBatch() const { return m_largestBatch; }
    /// The batch size nearest to `wanted` that the cap, the model and its outputs' size allow.
    int64_t batchSizeFor(int64_t wanted) const;
    /// Visits the batches in order. Throws for NaN or infinity in a sample, except -inf in a mask.
    void forEachBatch(int64_t wantedSize, const Job& job,
                      const std::function<void(const Batch&)>& visit) const;
    /// All the samples at once; the model must allow so large a batch.
    Batch batch(const Job& job = {}) const;
    /// Like `batch`, but without a history, so that a run is one call.
    Batch singleCall(const Job& job = {}) const;

private:
    /// The padded batch size that meets the model's guards for these shapes. Throws if none does.
    int64_t acceptedBatchSize(const std::vector<Shape>& shapes) const;
    GroundTruth groundTruthOf(const std::vector<Tensor>& inputs) const;

    std::shared_ptr<const Dataset> m_dataset;
    std::shared_ptr<const InputSpec> m_inputSpec = std::make_shared<InputSpec>();
    std::vector<int64_t> m_order;
    /// The number of the noise's draw, and the position among the samples that were drawn again.
    int64_t m_draw = 0;
    int64_t m_redrawnFrom = 0;
    int64_t m_largestBatch = std::numeric_limits<int64_t>::max();
};

} // namespace bitpress
