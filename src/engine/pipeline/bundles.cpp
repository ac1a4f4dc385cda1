#include "engine/pipeline/bundles.h"

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/export/artifact.h"
#include "engine/export/bundle.h"
#include "engine/formats/pt2/archive.h"

#include <nlohmann/json.hpp>

namespace bitpress {

namespace {

Deployment deployForeign(const Bundle& bundle, bool trustCode, const Job& job)
{
    const fs::path file = bundle.artifact();
    if (bundle.manifest.format != ArtifactFormat::Pt2 || !holdsPickledWeights(file)) {
        return deploy(file, bundle.manifest.format, job);
    }
    if (!trustCode) {
        throw Error(Error::Kind::NeedsConsent,
                    msg("%1 holds pickled tensor types, and loading them runs whatever code they "
                        "name, with your rights.")
                        .with(file),
                    msg("Go on only if you trust it (--trust-code)."));
    }
    return deployWithTorchao(file, job);
}

} // namespace

Bundle openBundle(const fs::path& folder)
{
    Bundle opened{fs::absolute(folder), Manifest::readFrom(folder)};
    if (!opened.manifest.writtenByVersatil) {
        const fs::path card = folder / bundle::cardFile;
        opened.report = Report::load(folder / bundle::reportFile);
        opened.card = ModelCard::fromJson(readJsonFile(card), card.string());
    }
    return opened;
}

Error onlyForComparison(const fs::path& folder)
{
    return inputError(
        msg("%1 was written by VersatIL, so it has no report and no probe.").with(folder),
        msg("Measure it against its run with \"bitpress-cli compare\"."));
}

Deployment deployBundle(const Bundle& bundle, bool trustCode, const Job& job)
{
    const Manifest& manifest = bundle.manifest;
    if (!manifest.writtenByVersatil) {
        return deploy(bundle.artifact(), manifest.format, job);
    }
    Deployment deployment = deployForeign(bundle, trustCode, job);
    deployment.signature.rename(manifest.inputKeys, manifest.outputKeys);
    return deployment;
}

Verification verifyBundle(const fs::path& folder, const Job& job)
{
    const Manifest manifest = Manifest::readFrom(folder);
    if (manifest.writtenByVersatil) {
        throw onlyForComparison(folder);
    }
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
