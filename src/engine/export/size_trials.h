#pragma once

#include "engine/data/synthetic.h"
#include "engine/export/verification.h"

namespace bitpress {

/// Runs the file on made-up samples with each free axis at its smallest, at an odd and an even
/// length and at a large one, and returns those shapes in words. Throws if the file is far worse
/// there than its simulation, or takes a size that a guard forbids.
std::vector<std::string> verifyOtherSizes(const VerificationRunners& runners,
                                          const Signature& ofFile, bool fileHasChecks,
                                          const SampleMaker& maker, const Job& job);

} // namespace bitpress
