#include "engine/export/bundle.h"

#include "engine/checkpoint/versatil_run.h"
#include "engine/core/digest.h"
#include "engine/core/error.h"
#include "engine/core/installation.h"
#include "engine/core/paths.h"
#include "engine/export/artifact.h"
#include "engine/export/companion_files.h"
#include "engine/export/summary.h"
#include "engine/formats/pt2/archive.h"
#include "engine/formats/yaml.h"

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
    configuration["format"] = choiceName(artifactFormats(), report.format);
    return yamlText(configuration);
}

/// So that a power cut cannot leave a bundle with its names but not its content.
void requireOnDisk(const fs::path& path)
{
    if (fs::is_directory(path)) {
        std::ranges::for_each(entriesOf(path), requireOnDisk);
    }
    if (const std::error_code error = waitForDisk(path)) {
        throw cannotWrite(path, error);
    }
}

void describePolicy(const Checkpoint& checkpoint, Manifest& manifest)
{
    if (!checkpoint.companions.policy.empty()) {
        manifest.normalizerFile = normalizerFile;
    }
    for (const ActionKey& key : checkpoint.card.actions) {
        if (key.threshold > 0) {
            manifest.denoisingThresholds[key.name] = key.threshold;
        }
    }
}

} // namespace

BundleWriter::BundleWriter(const Destination& destination, const Plan& plan)
    : m_destination{resolved(destination.folder), destination.overwrite}, m_plan(plan),
      m_staging(nearestExistingParent(m_destination.folder))
{
    m_destination.requireNoClash({artifactName(plan)});
}

fs::path BundleWriter::artifact() const
{
    return m_staging.path() / artifactName(m_plan);
}

void BundleWriter::publish(const Contents& contents, const Job& job)
{
    const fs::path& folder = m_staging.path();
    const std::string loader = "load_" + choiceName(artifactFormats(), m_plan.format) + ".py";
    writeFile(folder / bundle::recipeFile, prettyJson(m_plan.recipe.toJson()));
    const Signature& signature = contents.consumer.signature;
    const Report report = contents.report.forOthers();
    writeFile(folder / bundle::configurationFile,
              configurationText(m_plan.recipe, report, contents.checkpoint.options));
    writeFile(folder / bundle::cardFile, prettyJson(contents.consumer.card.toJson()));
    writeFile(folder / bundle::reportFile, prettyJson(report.toJson()));
    writeFile(folder / bundle::readableReportFile, readableReport(report));
    writeFile(folder / bundle::exampleFile, readFile(resourceFolder() / "loaders" / loader));
    contents.probe.save(folder / bundle::probeFile);
    if (m_plan.recipe.layout == Layout::TextClassifier) {
        copyServingFiles(contents.checkpoint, folder);
    } else {
        copyCompanions(contents.checkpoint, contents.consumer.takesText(), folder);
    }

    Manifest manifest{.modelFile = artifactName(m_plan),
                      .format = m_plan.format,
                      .outputKeys = signature.outputs,
                      .torchVersion = libtorchVersion(),
                      .source = report.source,
                      .workflow = choiceName(workflows(), m_plan.workflow),
                      .reduceRange = m_plan.recipe.reduceRange,
                      .forXnnpack = m_plan.backends.contains(Backend::Xnnpack),
                      .isDynamic = !m_plan.needsCalibration()};
    // ONNX keeps no noise inside.
    for (const InputPort& port :
         m_plan.format == ArtifactFormat::Onnx ? signature.inputsAndNoise() : signature.inputs) {
        manifest.inputKeys.push_back(port.name);
    }
    describePolicy(contents.checkpoint, manifest);
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) {
            manifest.digests[entry.path().lexically_relative(folder).generic_string()] =
                sha256OfFile(entry, job);
        }
    }
    manifest.writeTo(folder);

    requireOnDisk(folder);

    job.checkStop();
    m_destination.receive(m_staging, job);
}

void BundleWriter::publishInPlace()
{
    for (const fs::directory_entry& entry : entriesOf(m_staging.path())) {
        const fs::path file = m_staging.path().parent_path() / entry.path().filename();
        if (!m_destination.overwrite && fs::exists(file)) { // it may have appeared meanwhile
            throw inputError(msg("%1 exists already.").with(file),
                             msg("Ask for it to be replaced (--overwrite)."));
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

} // namespace bitpress
