#include "engine/export/bundle.h"

#include "engine/checkpoint/hub_folder.h"
#include "engine/checkpoint/versatil_run.h"
#include "engine/core/digest.h"
#include "engine/core/error.h"
#include "engine/core/installation.h"
#include "engine/core/paths.h"
#include "engine/core/text.h"
#include "engine/export/artifact.h"
#include "engine/export/summary.h"
#include "engine/formats/containment.h"
#include "engine/formats/pt2/archive.h"
#include "engine/formats/weights/weights_file.h"
#include "engine/formats/yaml.h"

#include <nlohmann/json.hpp>

namespace bitpress {
namespace {

/// So that a failed export leaves no new parent folders behind either.
fs::path nearestExistingParent(const fs::path& folder)
{
    fs::path parent = folder.parent_path();
    while (!fs::exists(parent)) {
        parent = parent.parent_path();
    }
    return parent;
}

std::string configurationText(const Recipe& recipe, const Report& report,
                              const OpenOptions& opening)
{
    Json configuration = recipe.toJson();
    if (!opening.architecture.empty()) {
        configuration["architecture"] = opening.architecture;
        configuration["weights"] = opening.weights;
    }
    configuration["workflow"] = choiceName(workflows(), recipe.settledWorkflow());
    configuration["checkpoint_path"] = report.source;
    configuration["format"] = choiceName(artifactFormats(), report.format);
    return yamlText(configuration);
}

/// Leaves out Python files: nothing executable passes into a bundle.
void copyTokenizer(const fs::path& from, const fs::path& to, bool ownFolder)
{
    fs::create_directories(to);
    for (const fs::directory_entry& entry : entriesOf(from)) {
        const std::string name = entry.path().filename().string();
        if (entry.is_directory() && ownFolder) {
            copyTokenizer(entry, to / name, true);
        } else if (entry.is_regular_file() && (ownFolder || isTokenizerFile(name)) &&
                   extensionOf(name) != ".py") {
            writeFile(to / name, readFile(entry));
        }
    }
}

void requireOnlyTensors(const fs::path& file)
{
    if (const std::vector<std::string> code = readWeights(file).namedCode; !code.empty()) {
        throw inputError(
            msg("%1 names code, which must not pass into a bundle: %2.").with(file, joinSome(code)),
            msg("Save it again as a plain dictionary of tensors."));
    }
}

void copyCompanions(const Checkpoint& checkpoint, bool takesText, const fs::path& folder)
{
    const Companions& companions = checkpoint.companions;
    const fs::path& from =
        companions.policy.empty() ? checkpoint.source.location : companions.policy;
    if (fs::is_directory(from) && fs::exists(from / versatilConfigFile)) {
        writeFile(folder / versatilConfigFile, readFile(memberOf(from, versatilConfigFile)));
    }
    if (!companions.policy.empty()) {
        requireOnlyTensors(from / normalizerFile);
        writeFile(folder / normalizerFile, readFile(from / normalizerFile));
    }
    const fs::path tokenizer = takesText && !companions.tokenizer.empty()
                                   ? companions.tokenizer
                                   : (fs::is_directory(from) ? memberOf(from, "tokenizer") : "");
    if (fs::is_directory(tokenizer)) {
        copyTokenizer(tokenizer, folder / "tokenizer", tokenizer.filename() == "tokenizer");
    }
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
    if (checkpoint.source.kind == CheckpointKind::VersatilRun) { // its loader expects the folder
        manifest.source = checkpoint.source.location.string();
    }
    for (const ActionKey& key : checkpoint.card.actions) {
        if (key.threshold > 0) {
            manifest.denoisingThresholds[key.name] = key.threshold;
        }
    }
}

} // namespace

void Destination::requireUsable(const std::vector<fs::path>& inputs) const
{
    const Message chooseAnother = msg("Choose a new folder for the bundle.");
    if (folder.empty()) {
        throw inputError(msg("No output folder is given."), chooseAnother);
    }
    for (const fs::path& input : inputs) {
        if (!input.empty() && isWithin(input, folder)) {
            throw inputError(msg("The output folder %1 is, or holds, %2.").with(folder, input),
                             chooseAnother);
        }
    }
    const fs::path place = resolved(folder);
    if (!fs::is_directory(nearestExistingParent(place))) {
        throw inputError(msg("%1 is a file, not a folder.").with(nearestExistingParent(place)),
                         chooseAnother);
    }
    reclaimScratchFolders(place.parent_path()); // one may hold the bundle that belongs here
    if (!fs::exists(place) || (fs::is_directory(place) && fs::is_empty(place))) {
        return;
    }
    if (!Manifest::existsIn(place)) {
        throw inputError(
            msg("%1 exists and is not a bundle, so it is never replaced.").with(folder),
            chooseAnother);
    }
    if (!overwrite) {
        throw inputError(msg("%1 holds a bundle already.").with(folder),
                         msg("Choose a new folder, or ask for it to be replaced (--overwrite)."));
    }
    if (const std::error_code error = whyNotWritable(place)) { // a rename would not ask
        throw cannotWrite(folder, error);
    }
}

BundleWriter::BundleWriter(const Destination& destination, const Plan& plan)
    : m_destination{resolved(destination.folder), destination.overwrite}, m_plan(plan),
      m_staging(nearestExistingParent(m_destination.folder))
{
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
    writeFile(folder / bundle::configurationFile,
              configurationText(m_plan.recipe, contents.report, contents.checkpoint.options));
    writeFile(folder / bundle::cardFile,
              prettyJson(m_plan.recipe.data.appliedTo(contents.checkpoint.card).toJson()));
    writeFile(folder / bundle::reportFile, prettyJson(contents.report.toJson()));
    writeFile(folder / bundle::readableReportFile, readableReport(contents.report));
    writeFile(folder / bundle::exampleFile, readFile(resourceFolder() / "loaders" / loader));
    contents.probe.save(folder / bundle::probeFile);
    if (m_plan.recipe.layout == Layout::TextClassifier) {
        writeFile(folder / "config.json",
                  readFile(contents.checkpoint.source.location / "config.json"));
        copyTokenizer(contents.checkpoint.companions.tokenizer, folder, true);
    } else {
        copyCompanions(contents.checkpoint, contents.signature.inputNamed("input_ids").has_value(),
                       folder);
    }

    Manifest manifest{.modelFile = artifactName(m_plan),
                      .format = m_plan.format,
                      .outputKeys = contents.signature.outputs,
                      .torchVersion = libtorchVersion(),
                      .source = contents.checkpoint.source.text,
                      .workflow = choiceName(workflows(), m_plan.workflow),
                      .reduceRange = m_plan.recipe.reduceRange,
                      .forXnnpack = m_plan.backends.contains(Backend::Xnnpack),
                      .isDynamic = !m_plan.needsCalibration()};
    // ONNX keeps no noise inside.
    for (const InputPort& port : m_plan.format == ArtifactFormat::Onnx
                                     ? contents.signature.inputsAndNoise()
                                     : contents.signature.inputs) {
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
    const fs::path& place = m_destination.folder;
    fs::create_directories(place.parent_path());
    if (!m_staging.publishAs(place)) {
        m_destination.requireUsable({}); // it may have appeared there meanwhile
        m_staging.publishOver(place);
    }
    std::ignore = waitForDisk(place.parent_path()); // too late to undo, and the bundle is whole
}

void BundleWriter::publishInPlace()
{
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
