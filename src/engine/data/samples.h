#pragma once

#include "engine/data/dataset.h"

#include <functional>
#include <limits>

namespace bitpress {

struct Batch {
    /// The last sample is repeated if the model needs a larger batch than there are samples.
    std::vector<Tensor> inputs;
    /// Empty, or one for each real sample.
    std::vector<int64_t> labels;
    int64_t size = 0;
    int64_t paddedSize = 0;

    /// The outputs without the rows of repeated samples.
    std::vector<Tensor> withoutPadding(std::vector<Tensor> outputs) const;
};

/// Some of a dataset's samples in some order. Cheap to copy; nothing is read until asked for.
class Samples {
public:
    Samples() = default;
    /// All of them, shuffled, so that any stretch is a fair sample of a source sorted by class.
    Samples(std::shared_ptr<const Dataset> dataset, Signature signature, uint64_t seed);

    int64_t size() const { return std::ssize(m_order); }
    bool empty() const { return m_order.empty(); }
    bool hasLabels() const { return !empty() && !m_dataset->labels().empty(); }

    /// Cut off at the end if there are fewer.
    Samples slice(int64_t first, int64_t count = std::numeric_limits<int64_t>::max()) const;
    Samples without(const Samples& others) const;
    /// Changes when the samples, their order or their files do.
    std::string fingerprint() const;

    /// Reads batches of `wantedSize`, or as near as the model allows. Values that are not finite
    /// are refused, naming the sample.
    void forEachBatch(int64_t wantedSize, const Job& job,
                      const std::function<void(const Batch&)>& visit) const;
    /// All the samples at once; the model must allow so large a batch.
    Batch batch(const Job& job = {}) const;

private:
    std::shared_ptr<const Dataset> m_dataset;
    Signature m_signature;
    std::vector<int64_t> m_order;
};

} // namespace bitpress
