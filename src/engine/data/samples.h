#pragma once

#include "engine/data/dataset.h"

#include <functional>
#include <limits>

namespace bitpress {

struct Batch {
    /// With the model's noise, if it draws any. The last sample is repeated if the model needs a
    /// larger batch than there are samples.
    std::vector<Tensor> inputs;
    /// Of the real samples alone.
    GroundTruth groundTruth;
    int64_t paddedSize = 0;

    int64_t size() const { return groundTruth.samples; }
    /// The outputs without the rows of repeated samples.
    std::vector<Tensor> withoutPadding(std::vector<Tensor> outputs) const;
};

/// Some of a dataset's samples in some order. Cheap to copy; nothing is read until asked for.
class Samples {
public:
    Samples() = default;
    /// All of them, shuffled so that any stretch has the classes in their overall proportions.
    /// Without a seed they keep the source's order.
    Samples(std::shared_ptr<const Dataset> dataset, const InputSpec& inputSpec,
            std::optional<uint64_t> seed);

    int64_t size() const { return std::ssize(m_order); }
    bool empty() const { return m_order.empty(); }
    const InputSpec& inputSpec() const { return *m_inputSpec; }
    std::string nameOf(int64_t position) const { return m_dataset->nameOf(m_order.at(position)); }
    std::string textOf(int64_t position) const { return m_dataset->textOf(m_order.at(position)); }

    /// The samples that the source itself keeps apart for evaluation; may be empty.
    Samples heldOut(std::optional<uint64_t> seed) const;
    /// Cut off at the end if there are fewer.
    Samples slice(int64_t first, int64_t count = std::numeric_limits<int64_t>::max()) const;
    /// The first `count`. A language model is judged at every token, so fewer long texts do.
    Samples enoughToJudge(int64_t count) const;
    Samples pick(const std::vector<int64_t>& positions) const;
    /// `others` are of the same source.
    Samples followedBy(const Samples& others) const;
    /// Goes by content, so that a copy under another name is found too.
    Samples without(const Samples& others, const Job& job = {}) const;
    /// Changes when the samples, their order or their files do.
    std::string fingerprint() const;
    /// Of their content in their order, wherever they lie and whatever they are called.
    std::string digest(const Job& job) const;

    /// Of the source's largest sample, for each input.
    std::vector<Shape> largestShapes() const;
    /// The bound passes on to every part of the result.
    Samples inBatchesOfAtMost(int64_t size) const;
    int64_t largestBatch() const { return m_largestBatch; }
    /// `wanted`, or as near as that bound, the model and the size of its outputs allow.
    int64_t batchSizeFor(int64_t wanted) const;
    /// Values that are not finite, except in a mask, are refused, naming the sample.
    void forEachBatch(int64_t wantedSize, const Job& job,
                      const std::function<void(const Batch&)>& visit) const;
    /// All the samples at once; the model must allow so large a batch.
    Batch batch(const Job& job = {}) const;

private:
    /// For samples of these shapes. Throws an input error if the model takes no batch of them.
    int64_t acceptedBatchSize(const std::vector<Shape>& shapes) const;
    GroundTruth groundTruthOf(const std::vector<Tensor>& inputs) const;

    std::shared_ptr<const Dataset> m_dataset;
    std::shared_ptr<const InputSpec> m_inputSpec = std::make_shared<InputSpec>();
    std::vector<int64_t> m_order;
    int64_t m_largestBatch = std::numeric_limits<int64_t>::max();
};

} // namespace bitpress
