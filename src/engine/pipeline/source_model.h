#pragma once

#include "engine/checkpoint/checkpoint.h"
#include "engine/data/dataset.h"
#include "engine/plan/plan.h"
#include "engine/runtime/runner.h"

#include <memory>

namespace bitpress {

/// A float model, opened for compression. It never changes, so jobs and threads share it freely.
struct SourceModel {
    Checkpoint checkpoint;
    Model normalized;
    ModuleTree tree;
    Signature signature;
    /// The float model as it writes; null unless it generates.
    std::shared_ptr<Teacher> teacher;

    /// A copy for `model`, which may differ only in its inputs and outputs, so plans stay valid.
    SourceModel withModel(Model model) const;
    /// The model that every other is compared with: an ONNX source itself, on ONNX Runtime.
    std::unique_ptr<Runner> reference() const;
    /// The float model on the plan's runtime, as the baseline for size and speed. That is an ONNX
    /// source itself if the runtime reads it, and else `file`, which is written unless it exists.
    fs::path baselineFile(const Plan& plan, const ModelCard& card, const fs::path& file,
                          const Job& job) const;
    int64_t baselineSize(const Plan& plan, const ModelCard& card, const Job& job) const;
    InputSpec inputSpec(const DataSettings& settings = {}) const;
    /// The default backend, unless the model's training framework needs another.
    const Backend* usualBackend() const;
    /// The recorded path of a policy's training data; empty for any other model.
    fs::path trainingStore() const;
    /// Loads a Bitpress JSON recipe, or imports an integration's compression configuration.
    LoadedRecipe loadRecipe(const fs::path& file, const Job& job = {}) const;
    Plan plan(const Recipe& recipe, const Backend* backend) const;
    /// Throws an input error for whatever would make the plan fail, before any work is spent on it.
    void requireFeasible(const Plan& plan, const Job& job = {}) const;
};

std::shared_ptr<const SourceModel>
openSourceModel(const Source& source, const OpenOptions& options = {}, const Job& job = {});
/// Locates the source first.
std::shared_ptr<const SourceModel>
openSourceModel(const std::string& source, const OpenOptions& options = {}, const Job& job = {});

/// The built-in example, which needs no network.
struct Example {
    fs::path model;
    fs::path calibration;
    fs::path evaluation;
};

Example builtInExample();

} // namespace bitpress
