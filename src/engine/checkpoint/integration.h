#pragma once

#include "engine/checkpoint/training_run.h"
#include "engine/core/choices.h"
#include "engine/core/job.h"
#include "engine/core/json.h"

#include <memory>

namespace bitpress {

class Backend;
class Dataset;
class ModuleTree;
struct Checkpoint;
struct LoadedRecipe;
struct Model;
struct Plan;
struct SourceRequest;

struct IntegrationInfo {
    /// The framework's name, as people write it.
    std::string name;
    /// The title shown for a folder that the framework's training wrote.
    Message runTitle;
    /// The kinds of samples that suit its models, in a sentence.
    Message whatToGive;
    /// The file extensions of the framework's own compression configurations: ".yaml".
    std::vector<std::string> recipeEndings;
};

/// A training framework with folders, samples, recipes and a runtime of its own. The models
/// themselves come through an `Importer`.
class Integration : public NamedKind<IntegrationInfo> {
public:
    using NamedKind::NamedKind;

    /// These two read configuration files, and run nothing.
    virtual bool isRun(const fs::path& folder) const = 0;
    virtual TrainingRun readRun(const fs::path& folder) const = 0;
    /// Throws unless the user has agreed to the code that a run's configuration names.
    virtual void requireConsent(const fs::path& folder, bool trusted) const = 0;

    /// Whether the folder of a model file holds the files that the framework's runtime needs.
    virtual bool hasSidecars(const fs::path& folder) const = 0;
    virtual void copySidecars(const fs::path& folder, const fs::path& bundle) const = 0;
    /// The keys that the framework's loader needs in every bundle's manifest, whatever the source.
    virtual Json manifestKeys(const Checkpoint& checkpoint, const Plan& plan) const = 0;
    /// The format that its runtime loads.
    virtual const Backend* usualBackend() const = 0;

    /// Opens a folder of the framework's training data as a dataset.
    virtual std::unique_ptr<Dataset> openSamples(const SourceRequest& request) const = 0;
    /// Converts the framework's compression configuration to a recipe. `model` must be normalized.
    virtual LoadedRecipe importRecipe(const fs::path& file, const Model& model,
                                      const ModuleTree& tree, const Job& job) const = 0;
};

Choices<const Integration*>& integrations();

/// The integration that recognizes the run folder or recipe file; null if none does.
const Integration* integrationOfRun(const fs::path& folder);
const Integration* integrationOfRecipe(const fs::path& file);

} // namespace bitpress
