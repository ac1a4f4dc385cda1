#include "engine/export/bundle.h"

#include "engine/core/digest.h"
#include "engine/core/error.h"
#include "engine/core/installation.h"
#include "engine/core/paths.h"
#include "engine/export/loading_example.h"
#include "engine/export/summary.h"
#include "engine/formats/manifest.h"
#include "engine/formats/onnx_file.h"
#include "engine/formats/pt2/archive.h"
#include "engine/formats/yaml.h"
#include "engine/plan/plan.h"
#include "engine/runtime/decoder.h"
#include "engine/runtime/deployment.h"

#include <nlohmann/json.hpp>

namespace bitpress {
namespace {

std::string configurationText(const Recipe& recipe, const Report& report,
                              const OpenOptions& opening)
{
    Json configuration = recipe.toJson();
    if (!opening.architecture.empty()) {
        configuration["architecture"] = fs::path(opening.architecture).filename().string();
        configuration["weights"] = opening.weights;
    }
    configuration["workflow"] = choiceName(workflows(), recipe.settledWorkflow());
    configuration["checkpoint_path"] = report.source;
    configuration["format"] = report.backend->info().name;
    return yamlText(configuration);
}

/// Syncs `path` recursively, so that a power cut cannot leave a bundle of empty files.
void requireOnDisk(const fs::path& path)
{
    if (fs::is_directory(path)) {
        std::ranges::for_each(entriesOf(path), requireOnDisk);
    }
    if (const std::error_code error = waitForDisk(path)) {
        throw cannotWrite(path, error);
    }
}

} // namespace

BundleWriter::BundleWriter(const Destination& destination, const Plan& plan)
    : m_destination{resolved(destination.folder), destination.overwrite}, m_plan(plan),
      m_staging(nearestExistingParent(m_destination.folder))
{
    m_destination.requireNoClash({plan.artifactName()});
}

fs::path BundleWriter::artifact() const
{
    return m_staging.path() / m_plan.artifactName();
}

void BundleWriter::publish(const Contents& contents, const Job& job)
{
    const fs::path& folder = m_staging.path();
    writeFile(folder / bundle::recipeFile, prettyJson(m_plan.recipe.toJson()));
    const Signature& signature = contents.decoder != nullptr ? contents.decoder->stepSignature()
                                                             : contents.inputSpec.signature;
    const Report report = contents.report.redacted();
    writeFile(folder / bundle::configurationFile,
              configurationText(m_plan.recipe, report, contents.checkpoint.options));
    writeFile(folder / bundle::cardFile, prettyJson(contents.inputSpec.card.toJson()));
    writeFile(folder / bundle::reportFile, prettyJson(report.toJson()));
    writeFile(folder / bundle::readableReportFile, readableReport(report));
    writeFile(folder / bundle::exampleFile,
              contents.decoder != nullptr ? generatingExampleFor(*m_plan.backend)
                                          : loadingExampleFor(*m_plan.backend, contents.inputSpec));
    contents.probe.save(folder / bundle::probeFile);
    m_plan.recipe.layout->copySidecars(contents.checkpoint, contents.inputSpec.takesText(), folder);

    Manifest manifest{.modelFile = m_plan.artifactName(),
                      .artifactFormat = m_plan.backend->info().artifactFormat,
                      .runtime = m_plan.backend->info().runtime,
                      .outputKeys = signature.outputs,
                      .torchVersion = libtorchVersion(),
                      .source = report.source,
                      .workflow = choiceName(workflows(), m_plan.workflow),
                      .reduceRange = m_plan.recipe.reduceRange};
    for (const fs::path& file : graphFilesOf(artifact())) {
        manifest.modelFiles.push_back(file.filename().string());
    }
    for (const InputPort& port :
         m_plan.capabilities().noiseAsInputs ? signature.inputsAndNoise() : signature.inputs) {
        manifest.inputKeys.push_back(port.name);
    }
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) {
            manifest.digests[entry.path().lexically_relative(folder).generic_string()] =
                sha256OfFile(entry, job);
        }
    }
    Json extras = Json::object();
    for (const auto& [name, integration] : integrations()) {
        extras.update(integration->manifestKeys(contents.checkpoint, m_plan));
    }
    manifest.writeTo(folder, extras);

    requireOnDisk(folder);

    job.checkStop();
    m_destination.receive(m_staging, job);
}

void BundleWriter::publishInPlace()
{
    requireOnDisk(m_staging.path());
    for (const fs::directory_entry& entry : entriesOf(m_staging.path())) {
        const fs::path file = m_staging.path().parent_path() / entry.path().filename();
        if (!m_destination.overwrite && fs::exists(file)) { // it may have appeared meanwhile
            throw inputError(msg("%1 exists already.").with(file),
                             msg("Ask for it to be replaced%s.").pointingTo("overwrite"));
        }
    }
    for (const fs::directory_entry& entry : entriesOf(m_staging.path())) {
        fs::rename(entry, m_staging.path().parent_path() / entry.path().filename());
    }
}

std::vector<std::string> alteredFiles(const fs::path& folder, const Manifest& manifest,
                                      const Job& job)
{
    std::vector<std::string> altered;
    if (!manifest.digests.contains(manifest.modelFile)) {
        altered.push_back(manifest.modelFile);
    }
    for (const auto& [name, digest] : manifest.digests) {
        if (!fs::is_regular_file(folder / name) || sha256OfFile(folder / name, job) != digest) {
            altered.push_back(name);
        }
    }
    return altered;
}

void requireRoomInPlace(const Checkpoint& checkpoint, const Plan& plan, bool overwrite)
{
    const fs::path& folder = checkpoint.source.location;
    if (isWithin(folder, hubCacheFolder())) {
        throw inputError(msg("%1 is in the hub's cache, which is not for adding files to.")
                             .with(checkpoint.source.text),
                         msg("Give an output folder instead."));
    }
    for (const std::string& name : {plan.recipe.layout->info().floatFile, plan.artifactName()}) {
        if (!overwrite && fs::exists(folder / name)) {
            throw inputError(msg("%1 exists already.").with(folder / name),
                             msg("Ask for it to be replaced%s.").pointingTo("overwrite"));
        }
    }
}

} // namespace bitpress
