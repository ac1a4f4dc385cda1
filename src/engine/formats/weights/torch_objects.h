#pragma once

// What the objects in a pickle from torch.save mean, whatever the file's layout.

#include "engine/formats/weights/pickle.h"
#include "engine/formats/weights/weights_file.h"

#include <map>

namespace bitpress {

/// The bytes that the file keeps beside its pickle, under a key.
struct StorageSource {
    /// Throws if the key is unknown.
    std::function<size_t(const std::string& key)> sizeOf;
    std::function<Storage(const std::string& key, const Job&)> read;
};

/// The size of an element of every storage that the pickles refer to, by its key.
std::map<std::string, int64_t> elementSizesOfStorages(const pickle::Reader& reader);

/// Finds the tensors, and what the training run recorded. Throws pickle::Malformed.
WeightsFile describeTorchObjects(const pickle::Value& root, const pickle::Reader& reader,
                                 const StorageSource& storages);

} // namespace bitpress
