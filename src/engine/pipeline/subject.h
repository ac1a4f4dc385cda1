#pragma once

#include "engine/checkpoint/checkpoint.h"
#include "engine/compress/versatil_recipe.h"
#include "engine/data/dataset.h"

#include <memory>

namespace bitpress {

/// A float model, opened for compression. It never changes, so jobs and threads share it freely.
struct Subject {
    Checkpoint checkpoint;
    Model normalized;
    ModuleTree tree;
    Signature signature;

    /// With other ports round the same layers, so that plans and statistics still hold.
    Subject withModel(Model model) const;
    /// The float model as it is written to compare files with.
    Model baseline() const;
    Consumer consumer(const DataSettings& settings = {}) const;
    /// .pt2 for a VersatIL policy, whose runtime takes no ONNX; else ONNX.
    ArtifactFormat usualFormat() const;
    /// Where a VersatIL policy's training data was; empty for any other model.
    fs::path trainingStore() const;
    /// Ours as JSON, or one of VersatIL's compression configurations as YAML.
    LoadedRecipe loadRecipe(const fs::path& file, const Job& job = {}) const;
    Plan plan(const Recipe& recipe, ArtifactFormat format) const;
    /// Throws an input error for whatever would make the plan fail, before any work is spent on it.
    void requireFeasible(const Plan& plan) const;
};

std::shared_ptr<const Subject> openSubject(const Source& source, const OpenOptions& options = {},
                                           const Job& job = {});
/// Locates the source first.
std::shared_ptr<const Subject> openSubject(const std::string& source,
                                           const OpenOptions& options = {}, const Job& job = {});

/// The built-in example, which needs no network.
struct Example {
    fs::path model;
    fs::path calibration;
    fs::path evaluation;
};

Example builtInExample();

} // namespace bitpress
