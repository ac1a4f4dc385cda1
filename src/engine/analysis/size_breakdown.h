#pragma once

#include "engine/export/report.h"

namespace bitpress {

class OnnxOutline;

struct LayerFacts {
    /// Such as "int8 static"; for a file without a report, the type of the layer's weights.
    Message scheme;
    /// Whether the weights are stored as integers.
    bool quantized = false;
    /// Whether the scheme multiplies in float although the weights are integers.
    bool weightsOnly = false;
    std::optional<double> sqnr;
};

/// What a model file holds, module by module.
struct SizeBreakdown {
    /// Each module's `bytes` is its size in the file.
    ModuleTree tree;
    /// False for a file whose weights Bitpress cannot attribute to modules.
    bool knowsBytes = false;
    /// By module path.
    std::map<std::string, LayerFacts> layers;

    static SizeBreakdown of(const Model& model);
    static SizeBreakdown of(const fs::path& onnxFile, const OnnxOutline& outline, const Job& job);

    /// Takes the order of the modules, the schemes and the errors from the file's report.
    SizeBreakdown describedBy(const Report& report) const;
};

} // namespace bitpress
