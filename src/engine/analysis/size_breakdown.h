#pragma once

#include "engine/export/report.h"

namespace bitpress {

class OnnxOutline;

struct LayerFacts {
    /// "int8 static"; for a file without a report, the type of its weights.
    Message scheme;
    /// Whether it is stored in integers.
    bool quantized = false;
    /// Whether its scheme multiplies in float although the weights are integers.
    bool weightsOnly = false;
    std::optional<double> sqnr;
};

/// What a model file holds, module by module.
struct SizeBreakdown {
    /// Its bytes are those that the file stores.
    ModuleTree tree;
    /// False for a file whose weights Bitpress cannot tell apart.
    bool knowsBytes = false;
    /// By module path.
    std::map<std::string, LayerFacts> layers;

    static SizeBreakdown of(const Model& model);
    static SizeBreakdown of(const fs::path& onnxFile, const OnnxOutline& outline, const Job& job);

    /// Takes the order of the modules, the schemes and the errors from the file's report.
    SizeBreakdown describedBy(const Report& report) const;
};

} // namespace bitpress
