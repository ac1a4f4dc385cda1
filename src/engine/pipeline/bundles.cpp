#include "engine/pipeline/bundles.h"

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/export/bundle.h"
#include "engine/pipeline/device_session.h"
#include "engine/plan/plan.h"
#include "engine/runtime/deployment.h"

#include <nlohmann/json.hpp>

namespace bitpress {
namespace {

const Backend* backendOf(const Manifest& manifest, const fs::path& folder)
{
    Choices<const Backend*> byStoredName;
    for (const auto& [name, backend] : backends()) {
        byStoredName.emplace_back(backend->info().artifactFormat, backend);
    }
    return parseChoice(byStoredName, manifest.artifactFormat,
                       Message::verbatim((folder / bundle::manifestFile).string()));
}

} // namespace

Bundle openBundle(const fs::path& folder)
{
    Bundle opened{fs::absolute(folder), Manifest::readFrom(folder)};
    opened.backend = backendOf(opened.manifest, folder);
    if (!opened.manifest.isForeign) {
        const fs::path card = folder / bundle::cardFile;
        opened.report = Report::load(folder / bundle::reportFile);
        opened.card = ModelCard::fromJson(readJsonFile(card), card.string());
    }
    return opened;
}

Error onlyForComparison(const fs::path& folder)
{
    return inputError(
        msg("%1 was not written by Bitpress, so it has no report and no probe.").with(folder),
        msg("Measure it against its run with \"bitpress-cli compare\"."));
}

Deployment deployBundle(const Bundle& bundle, bool trustCode, const Job& job)
{
    const Manifest& manifest = bundle.manifest;
    if (!manifest.isForeign) {
        return bundle.backend->load(bundle.artifact(), job);
    }
    Deployment deployment = bundle.backend->loadForeign(bundle.artifact(), trustCode, job);
    deployment.signature.rename(manifest.inputKeys, manifest.outputKeys);
    return deployment;
}

Verification verifyBundle(const fs::path& folder, const Job& job,
                          const std::optional<Device>& device)
{
    const Manifest manifest = Manifest::readFrom(folder);
    const Backend* backend = backendOf(manifest, folder);
    if (manifest.isForeign) {
        throw onlyForComparison(folder);
    }
    job.begin(msg("Checking the files"));
    if (const auto altered = alteredFiles(folder, manifest, job); !altered.empty()) {
        throw workError(msg("These files of %1 are missing or have changed since the export: %2.")
                            .with(folder, join(altered)),
                        msg("Copy or export the bundle again."));
    }
    const Probe probe = Probe::load(folder / bundle::probeFile);
    if (device && !device->takesSamples && !probe.isMadeUp) {
        throw inputError(
            msg("The probe of %1 may hold your samples, so it is not sent to the device.")
                .with(folder),
            msg("Agree to send samples there%s, or export the bundle again without keeping any.")
                .pointingTo("send-samples"));
    }
    const fs::path file = folder / manifest.modelFile;
    const Deployment deployed =
        device ? DeviceSession(*device, {backend}, job).loadApart(*backend, file, probe.inputs, job)
               : backend->load(file, job);
    job.begin(msg("Running the probe"));
    Verification verification =
        probe.check(*deployed.runner, deployed.signature, manifest.reduceRange, job);
    enforce(verification, manifest.reduceRange, job);
    if (deployed.runner->simulates()) {
        job.note(
            msg("The int8 arithmetic was simulated; this machine's integer kernels were not run."));
    }
    return verification;
}

} // namespace bitpress
