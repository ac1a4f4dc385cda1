#pragma once

#include "engine/data/samples.h"

namespace bitpress {

/// What tells a colleague whether they have the same model and samples, and gives away neither.
struct Provenance {
    struct SampleDigest {
        int64_t count = 0;
        std::string sha256;
    };

    /// For a model from the hub: its commit.
    std::string revision;
    /// For any other: the SHA-256 of its weights or its code, by file name.
    std::map<std::string, std::string> sourceDigests;
    SampleDigest calibration;
    SampleDigest judged;

    static Provenance of(const Checkpoint& checkpoint, const Samples& calibration,
                         const Samples& judged, const Job& job);
    static Provenance fromJson(const Json& json);
    Json toJson() const;
};

/// A hub name as it is, and a file or folder without the folders above it.
std::string publicNameOf(const std::string& source);

} // namespace bitpress
