#include "engine/export/bundle.h"

#include "engine/core/digest.h"
#include "engine/core/error.h"
#include "engine/core/installation.h"
#include "engine/export/artifact.h"
#include "engine/export/summary.h"
#include "engine/formats/pt2/archive.h"

#include <nlohmann/json.hpp>
#include <yaml-cpp/emitter.h>

namespace bitpress {
namespace {

/// Absolute, with links resolved and no slash at the end.
fs::path resolved(const fs::path& folder)
{
    const fs::path path = fs::weakly_canonical(fs::absolute(folder));
    return path.has_filename() ? path : path.parent_path();
}

/// So that a failed export leaves no new parent folders behind either.
fs::path nearestExistingParent(const fs::path& folder)
{
    fs::path parent = folder.parent_path();
    while (!fs::exists(parent)) {
        parent = parent.parent_path();
    }
    return parent;
}

void emit(YAML::Emitter& yaml, const Json& json)
{
    if (json.is_string()) {
        yaml << YAML::DoubleQuoted << json.get<std::string>(); // a module may be called 0 or "no"
    } else if (json.is_object()) {
        yaml << YAML::BeginMap;
        for (const auto& [key, value] : json.items()) {
            emit(yaml << YAML::Key << key << YAML::Value, value);
        }
        yaml << YAML::EndMap;
    } else if (json.is_array()) {
        yaml << YAML::BeginSeq;
        for (const Json& item : json) {
            emit(yaml, item);
        }
        yaml << YAML::EndSeq;
    } else if (json.is_boolean()) {
        yaml << json.get<bool>();
    } else {
        yaml << json.dump();
    }
}

std::string configurationText(const Recipe& recipe, const Report& report)
{
    Json configuration = recipe.toJson();
    configuration["checkpoint_path"] = report.source;
    configuration["format"] = choiceName(artifactFormats(), report.format);
    YAML::Emitter yaml;
    emit(yaml, configuration);
    return std::string(yaml.c_str()) + "\n";
}

void copyCompanions(const fs::path& checkpoint, const fs::path& folder)
{
    for (const char* name : {"config.yaml", "tokenizer"}) {
        if (fs::is_directory(checkpoint) && fs::exists(checkpoint / name)) {
            fs::copy(checkpoint / name, folder / name, fs::copy_options::recursive);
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
}

BundleWriter::BundleWriter(const Destination& destination, ArtifactFormat format)
    : m_destination{resolved(destination.folder), destination.overwrite}, m_format(format),
      m_staging(nearestExistingParent(m_destination.folder))
{
}

fs::path BundleWriter::artifact() const
{
    return m_staging.path() / artifactName(m_format);
}

void BundleWriter::publish(const Contents& contents, const Job& job)
{
    const fs::path& folder = m_staging.path();
    const std::string loader = "load_" + choiceName(artifactFormats(), m_format) + ".py";
    writeFile(folder / bundle::recipeFile, prettyJson(contents.recipe.toJson()));
    writeFile(folder / bundle::configurationFile,
              configurationText(contents.recipe, contents.report));
    writeFile(folder / bundle::cardFile, prettyJson(contents.checkpoint.card.toJson()));
    writeFile(folder / bundle::reportFile, prettyJson(contents.report.toJson()));
    writeFile(folder / bundle::readableReportFile, readableReport(contents.report));
    writeFile(folder / bundle::exampleFile, readFile(resourceFolder() / "loaders" / loader));
    contents.probe.save(folder / bundle::probeFile);
    copyCompanions(contents.checkpoint.location, folder);

    Manifest manifest{.modelFile = artifactName(m_format),
                      .format = m_format,
                      .outputKeys = contents.signature.outputs,
                      .torchVersion = libtorchVersion(),
                      .source = contents.checkpoint.source,
                      .workflow = choiceName(workflows(), contents.recipe.workflow),
                      .reduceRange = contents.recipe.reduceRange};
    for (const InputPort& port : contents.signature.inputs) {
        manifest.inputKeys.push_back(port.name);
    }
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) {
            manifest.digests[entry.path().lexically_relative(folder).generic_string()] =
                sha256OfFile(entry, job);
        }
    }
    manifest.writeTo(folder);

    job.checkStop();
    m_destination.requireUsable({}); // something may have appeared there meanwhile
    fs::create_directories(m_destination.folder.parent_path());
    m_staging.publishAs(m_destination.folder);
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
