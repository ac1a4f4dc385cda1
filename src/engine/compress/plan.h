#pragma once

#include "engine/compress/placement.h"
#include "engine/compress/targets.h"
#include "engine/formats/manifest.h"
#include "engine/graph/layers.h"

#include <string>
#include <vector>

namespace bitpress {

enum class Treatment {
    Quantized,   ///< int8 weights and arithmetic
    Int8Table,   ///< an embedding whose rows are stored as int8
    Folded,      ///< a batch norm absorbed by the layer before it
    NotSelected, ///< outside every target
    Skipped,     ///< inside a target, but left in float for the stated reason
    Unchanged,   ///< of a kind that is always left in float, such as layer norm
};

bool storesInt8(Treatment treatment);
/// Short, for a table cell: "int8 static".
Message describe(Treatment treatment);

struct PlannedLayer {
    Layer layer;
    std::string weightName;
    /// Whether a target that holds it would change it.
    bool quantizable = false;
    Treatment treatment = Treatment::NotSelected;
    /// Why it is skipped or unchanged, or what it is folded into.
    Message reason;
};

/// What will happen to every layer, or why nothing will. Making one touches no weights.
struct Plan {
    Recipe recipe;
    ArtifactFormat format = ArtifactFormat::Onnx;
    std::vector<PlannedLayer> layers;
    Folds folds;
    Placement placement;
    /// Of the weights alone; an estimate until the file is written.
    int64_t floatBytes = 0;
    int64_t compressedBytes = 0;

    bool needsCalibration() const { return !placement.integerReads.empty(); }
    int64_t count(Treatment treatment) const;
    /// A warning for each reason for which selected layers stay in float.
    std::vector<Message> warnings() const;
};

/// `model` is normalized. Accepts targets that select nothing, as an editor must while they are
/// being chosen; `requireWork` refuses them.
Plan makePlan(const Model& model, const ModuleTree& tree, const Recipe& recipe,
              ArtifactFormat format);

/// Throws an input error if a quantizing recipe has no target, or one with nothing to quantize.
void requireWork(const Plan& plan);

/// By the path of each module that owns a layer which can be quantized.
std::map<std::string, Tick> ticksOf(const Plan& plan);

/// The ids of the convolutions and linear layers that some target could quantize.
std::set<std::string> quantizableLayers(const Plan& plan);

} // namespace bitpress
