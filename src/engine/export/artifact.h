#pragma once

// Everything that differs between the formats of a bundle's model file.

#include "engine/compress/plan.h"
#include "engine/export/deployment.h"
#include "engine/export/pte.h"
#include "engine/formats/model_card.h"

namespace bitpress {

/// "model.onnx"
std::string artifactName(const Plan& plan);

/// Throws an input error, naming operators and modules, if the format cannot hold the model.
/// Quick, so that it can run before calibration.
void requireExportable(const Model& model, const Plan& plan);

/// Says where the operators run, for a .pte.
std::optional<Delegation> writeArtifact(const Model& model, const ModelCard& card, const Plan& plan,
                                        const std::filesystem::path& file, const Job& job);

/// The size of what `writeArtifact` would write.
int64_t artifactSize(const Model& model, const ModelCard& card, const Plan& plan, const Job& job);
/// With its external data, if it has any.
int64_t sizeOfArtifact(const std::filesystem::path& file);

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
