#pragma once

#include "engine/export/verification.h"

namespace bitpress {

/// One batch with its expected outputs, kept in a bundle so that it can be verified alone.
struct Probe {
    int64_t samples = 0;
    std::vector<Tensor> inputs;
    std::vector<Tensor> floatOutputs;
    std::vector<Tensor> simulatedOutputs;
    /// The file's outputs, recorded at export.
    std::vector<Tensor> fileOutputs;
    /// False if the inputs are the user's samples, or if the file does not say.
    bool isMadeUp = false;

    static Probe record(const Batch& batch, const VerificationRunners& runners, const Job& job);
    static Probe load(const fs::path& file);
    void save(const fs::path& file) const;

    Verification check(Runner& file, const Signature& signature, bool reduceRange,
                       const Job& job) const;
};

} // namespace bitpress
