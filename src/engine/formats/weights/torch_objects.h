#pragma once

// Interprets the objects in a torch.save pickle, for both the zip and the legacy layout.

#include "engine/formats/weights/pickle.h"
#include "engine/formats/weights/weights_file.h"

#include <map>

namespace bitpress {

/// Access by key to the tensor storages that the file keeps outside its pickle.
struct StorageSource {
    /// The storage's size in bytes. Throws if the key is unknown.
    std::function<size_t(const std::string& key)> sizeOf;
    std::function<Storage(const std::string& key, const Job&)> read;
};

/// The element size in bytes of each storage that the pickles refer to, by storage key.
std::map<std::string, int64_t> elementSizesOfStorages(const pickle::Reader& reader);

/// Finds the tensors, and what the training run recorded. Throws pickle::Malformed.
WeightsFile describeTorchObjects(const pickle::Value& root, const pickle::Reader& reader,
                                 const StorageSource& storages);

} // namespace bitpress
