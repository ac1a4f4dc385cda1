#include "engine/pipeline/import_check.h"

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/export/verification.h"
#include "engine/runtime/interpreter.h"
#include "engine/runtime/onnx_session.h"

namespace bitpress {
namespace {

constexpr int64_t samplesToCheckImport = 2;
/// In decibels. A float16 file rounds where its import does not, which leaves about 50.
constexpr double leastSqnrOfImport = 35;
constexpr double allowanceForRounding = 15;

} // namespace

void requireFaithfulImport(const SourceModel& sourceModel, const Samples& samples, const Job& job)
{
    if (!sourceModel.checkpoint.isOnnx()) {
        return;
    }
    const std::unique_ptr<Runner> original = sourceModel.reference();
    const auto sqnrOf = [&](Runner&& other) {
        const Verification found =
            verify({*original, *original, other}, {{samples.slice(0, samplesToCheckImport)}},
                   std::min(samplesToCheckImport, samples.largestBatch()), {.stop = job.stop});
        return found.holds() ? highestDecibels : found.actualSqnr;
    };
    const double sqnr = sqnrOf(Interpreter(sourceModel.normalized, Kernels::Fastest));
    // Outputs that are not finite are left to the export's own verification, which explains them.
    if (sqnr >= leastSqnrOfImport || sqnr <= -highestDecibels) {
        return;
    }
    // Some models amplify rounding until the runtime disagrees with itself, as a vocoder's phases
    // do.
    const double own =
        sqnrOf(OnnxSession(sourceModel.checkpoint.graphFile, {}, OnnxSession::Optimization::Least));
    if (sqnr < own - allowanceForRounding) {
        throw workError(msg("Bitpress's reading of %1 does not compute what ONNX Runtime does: the "
                            "SQNR between them is %2 dB.")
                            .with(sourceModel.checkpoint.source.name, formatFixed(sqnr, 1)),
                        msg("Open the model that it was exported from, and please report this."));
    }
}

} // namespace bitpress
