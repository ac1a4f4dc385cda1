#include "engine/pipeline/import_check.h"

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/export/verification.h"
#include "engine/runtime/interpreter.h"

namespace bitpress {
namespace {

constexpr int64_t samplesToCheckImport = 2;
/// In decibels. A float16 file rounds where its import does not, which leaves about 50.
constexpr double leastSqnrOfImport = 35;

} // namespace

void requireFaithfulImport(const SourceModel& sourceModel, const Samples& samples, const Job& job)
{
    if (!sourceModel.checkpoint.isOnnx()) {
        return;
    }
    const std::unique_ptr<Runner> original = sourceModel.reference();
    Interpreter imported(sourceModel.normalized, Kernels::Fastest);
    const Verification found =
        verify({*original, *original, imported}, {{samples.slice(0, samplesToCheckImport)}},
               std::min(samplesToCheckImport, samples.largestBatch()), {.stop = job.stop});
    // Outputs that are not finite are left to the export's own verification, which explains them.
    if (!found.holds() && found.actualSqnr < leastSqnrOfImport &&
        found.actualSqnr > -highestDecibels) {
        throw workError(
            msg("Bitpress's reading of %1 does not compute what ONNX Runtime does: the "
                "SQNR between them is %2 dB.")
                .with(sourceModel.checkpoint.source.name, formatFixed(found.actualSqnr, 1)),
            msg("Open the model that it was exported from, and please report this."));
    }
}

} // namespace bitpress
