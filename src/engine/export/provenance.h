#pragma once

#include "engine/data/samples.h"

namespace bitpress {

/// Digests that identify the model and samples of an export without disclosing either.
struct Provenance {
    struct SampleDigest {
        int64_t count = 0;
        std::string sha256;
    };

    /// For a model from the hub: its commit.
    std::string revision;
    /// For any other model: the SHA-256 of its weights or code, by file name.
    std::map<std::string, std::string> sourceDigests;
    SampleDigest calibration;
    SampleDigest judged;

    static Provenance of(const Checkpoint& checkpoint, const Samples& calibration,
                         const Samples& judged, const Job& job);
    static Provenance fromJson(const Json& json);
    Json toJson() const;
};

/// Strips the directories from a path. A hub name is returned unchanged.
std::string publicNameOf(const std::string& source);

} // namespace bitpress
