#pragma once

#include "engine/data/synthetic.h"
#include "engine/export/verification.h"

namespace bitpress {

/// Verifies the file on synthetic samples with each dynamic axis at its minimum, at an odd and an
/// even length, and at a large one. Returns the shapes tried, as text. Throws if the file is far
/// worse than its simulation, or accepts a size that a guard forbids.
std::vector<std::string> verifyOtherSizes(const VerificationRunners& runners,
                                          const Signature& ofFile, bool fileHasChecks,
                                          const SampleMaker& maker, const Job& job);

/// Checks a generating file's steps with its cache against the simulation of the whole sequence.
/// Returns how many steps it tried: 0 for any other file.
int64_t verifyCachedSteps(const VerificationRunners& runners, const SampleMaker& maker,
                          const Job& job);

} // namespace bitpress
