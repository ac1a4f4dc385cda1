#pragma once

#include "engine/data/samples.h"
#include "engine/pipeline/source_model.h"

namespace bitpress {

/// Either path may be empty.
struct SampleChoice {
    fs::path calibration;
    fs::path evaluation;
    /// Without a separate evaluation source, holds out part of the calibration source: the samples
    /// that the recipe does not need, and at least its `evaluationShare`.
    bool holdOut = false;

    bool operator==(const SampleChoice&) const = default;
};

struct SampleSets {
    SampleChoice choice;
    /// Only as many as the recipe uses.
    Samples calibration;
    Samples evaluation;
    /// The rest of the calibration's source, where that is not used for evaluation.
    Samples spare;
    /// Whether the evaluation samples are the calibration samples.
    bool evaluatesOnCalibration = false;
    /// Whether the float model wrote the evaluation samples.
    bool evaluatesOnOwnText = false;
};

/// The files and folders that the model and the samples come from; some may be empty.
std::vector<fs::path> inputsOf(const SourceModel& sourceModel, const SampleChoice& choice);

/// Reads the first samples too, so that a wrong shape or scale shows at once.
SampleSets openSamples(const SourceModel& sourceModel, const SampleChoice& choice,
                       const Recipe& recipe, const Job& job = {}, SourceLayout* layout = nullptr);

/// Lets a generating model write the samples that the user has not given: at most
/// `forCalibration` to calibrate on, and those for evaluation if there are no others to hold out.
void addOwnSamples(SampleSets& sets, const SourceModel& sourceModel, const Recipe& recipe,
                   int64_t forCalibration, const Job& job);

/// Returns held-out samples for the verdict: the evaluation samples, or else some from the
/// calibration source, which are removed from `sets`. Empty if there are too few.
Samples keepApartForVerdict(SampleSets& sets, const Recipe& recipe, const Job& job);

/// Opens one source, shuffled if there is a seed, and warns of images that look unnormalized.
Samples openSource(const fs::path& path, const InputSpec& inputSpec, std::optional<uint64_t> seed,
                   const Job& job, SourceLayout* layout = nullptr);

/// Like `openSource`, but returns only the source's validation split if it has one.
Samples openForEvaluation(const fs::path& path, const InputSpec& inputSpec,
                          std::optional<uint64_t> seed, const Job& job,
                          SourceLayout* layout = nullptr);

/// Tells the user if the model will be fed other batches than they asked for.
void explainBatching(const Signature& signature, int64_t batchSize, const Job& job);

} // namespace bitpress
