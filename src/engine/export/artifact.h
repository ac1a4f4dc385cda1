#pragma once

// Everything that differs between the formats of a bundle's model file.

#include "engine/compress/plan.h"
#include "engine/formats/model_card.h"
#include "engine/graph/signature.h"
#include "engine/runtime/runner.h"

#include <memory>

namespace bitpress {

class Bridge;

/// "model.onnx"
std::string artifactName(const Plan& plan);

/// Throws an input error, naming operators and modules, if the format cannot hold the model.
/// Quick, so that it can run before calibration.
void requireExportable(const Model& model, const Plan& plan);

void writeArtifact(const Model& model, const ModelCard& card, const Plan& plan,
                   const std::filesystem::path& file, const Job& job);

/// The size of what `writeArtifact` would write.
int64_t artifactSize(const Model& model, const ModelCard& card, const Plan& plan, const Job& job);
/// With its external data, if it has any.
int64_t sizeOfArtifact(const std::filesystem::path& file);

/// A model file, loaded on the runtime that it is meant for.
struct Deployment {
    std::unique_ptr<Runner> runner;
    Signature signature;
    /// Set if the runner suffers from every change of batch size.
    std::optional<int64_t> onlyBatchSize;
    /// Why the runner's speed says nothing about the file's; empty if it does.
    Message whyNotTimed;
    /// Set for a .pt2 under torch.compile.
    std::optional<int64_t> integerKernels;
    std::shared_ptr<Bridge> bridge;
};

/// Needs no Python. A .pt2 runs in Bitpress's own interpreter, which only simulates int8.
Deployment deploy(const std::filesystem::path& file, ArtifactFormat format, const Job& job);
Deployment deploy(const Model& model);

/// Moves a deployed .pt2 to torch.compile, for batches shaped as `example`. If that is impossible,
/// it stays in the interpreter and `whyNotTimed` has the reason.
void compileIfPossible(Deployment& deployment, const std::filesystem::path& file,
                       const std::vector<Tensor>& example, const Job& job);

/// What ONNX Runtime makes of a file, after its optimizations.
struct RuntimeFindings {
    /// The modules that the plan gives an int8 kernel, but that run in float.
    std::vector<std::string> floatModules;
    /// The types of operators that take the most time, the costliest first: "QLinearConv 62%".
    std::vector<std::string> costliest;
};

RuntimeFindings examineOnnx(const Model& quantized, const Plan& plan,
                            const std::filesystem::path& file, const std::vector<Tensor>& example,
                            const Job& job);

} // namespace bitpress
