#pragma once

#include "engine/core/files.h"
#include "engine/core/job.h"
#include "engine/formats/model_card.h"
#include "engine/graph/signature.h"

#include <memory>
#include <string>
#include <vector>

namespace bitpress {

/// Samples made ready for one model, read one at a time and in any order.
class Dataset {
public:
    Dataset() = default;
    virtual ~Dataset() = default;
    Dataset(const Dataset&) = delete;
    Dataset& operator=(const Dataset&) = delete;

    virtual int64_t size() const = 0;
    /// One tensor for each input of the model, with a batch axis of length 1 where it has one.
    virtual std::vector<Tensor> load(int64_t index) const = 0;
    /// A class index for each sample, or none at all.
    virtual const std::vector<int64_t>& labels() const = 0;
    /// Says where the sample is. Two sources give the same sample the same name.
    virtual std::string nameOf(int64_t index) const = 0;
    virtual FileStamp stampOf(int64_t index) const = 0;
};

/// What a source must know of the model that it feeds.
struct Consumer {
    Signature signature;
    ModelCard card;
};

/// Opens a folder of images, a CSV of image files and labels, or an .npz file, and checks that it
/// fits the model.
std::shared_ptr<const Dataset> openDataset(const fs::path& path, const Consumer& consumer,
                                           const Job& job = {});

} // namespace bitpress
