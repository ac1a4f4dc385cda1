#include "engine/pipeline/bundles.h"

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/export/artifact.h"
#include "engine/export/bundle.h"

#include <nlohmann/json.hpp>

namespace bitpress {

Bundle openBundle(const fs::path& folder)
{
    const fs::path card = folder / bundle::cardFile;
    return {fs::absolute(folder), Manifest::readFrom(folder),
            Report::load(folder / bundle::reportFile),
            ModelCard::fromJson(readJsonFile(card), card.string())};
}

Verification verifyBundle(const fs::path& folder, const Job& job)
{
    const Manifest manifest = Manifest::readFrom(folder);
    job.begin(msg("Checking the files"));
    if (const auto altered = alteredFiles(folder, manifest, job); !altered.empty()) {
        throw workError(msg("These files of %1 are missing or have changed since the export: %2.")
                            .with(folder, join(altered)),
                        msg("Copy or export the bundle again."));
    }
    job.begin(msg("Running the probe"));
    const Deployment deployed = deploy(folder / manifest.modelFile, manifest.format, job);
    Verification verification =
        Probe::load(folder / bundle::probeFile).check(*deployed.runner, manifest.reduceRange, job);
    enforce(verification, manifest.reduceRange, job);
    if (deployed.runner->simulates()) {
        job.note(
            msg("The int8 arithmetic was simulated; this machine's integer kernels were not run."));
    }
    return verification;
}

} // namespace bitpress
