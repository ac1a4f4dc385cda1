#pragma once

#include "engine/core/job.h"
#include "engine/graph/layers.h"
#include "engine/plan/backend.h"
#include "engine/plan/placement.h"
#include "engine/recipe/targets.h"

#include <string>
#include <vector>

namespace bitpress {

enum class Treatment {
    Compressed,  ///< by its scheme
    Folded,      ///< a batch norm absorbed by the layer before it
    NotSelected, ///< outside every target
    Skipped,     ///< inside a target, but left in float for the stated reason
    Unchanged,   ///< of a kind that is always left in float, or in a target without a scheme
};

/// Short, for a table cell: "int8 static".
Message describe(Treatment treatment, Scheme scheme);

struct LayerPruning {
    /// Empty if its target is not pruned.
    Message description;
    bool zeroes = false;
    bool removes = false;
};

struct PlannedLayer {
    Layer layer;
    std::string weightName;
    /// Whether a target that holds it would change it.
    bool quantizable = false;
    Treatment treatment = Treatment::NotSelected;
    /// None unless it is compressed. It may be a plainer one than its target's.
    Scheme scheme = Scheme::None;
    /// Why it is skipped, unchanged or given another scheme, or what it is folded into.
    Message reason;
    LayerPruning pruning;
    /// Its module's path, or its weight's name if the module is the root or has several weights.
    std::string name;
    /// Whether the recipe's `raised` gave it its scheme; `reason` then says why.
    bool raised = false;

    /// Whether it multiplies by weights that are rounded to int8 or int4.
    bool hasRoundedProduct() const;
};

/// What will happen to every layer, or why nothing will. Making one touches no weights.
struct Plan {
    Recipe recipe;
    const Backend* backend = defaultBackend();
    Workflow workflow = Workflow::Pt2e;
    /// Of the targets that quantize activations.
    std::set<Quantizer> quantizers;
    std::vector<PlannedLayer> layers;
    /// Those that the recipe allows, and those of them that its targets bring about.
    Folds foldable;
    Folds folds;
    Placement placement;
    /// For stored weights that lose channels, the share that stays.
    std::map<std::string, double> keptShares;
    /// Of the weights alone; an estimate until the file is written.
    int64_t floatBytes = 0;
    int64_t compressedBytes = 0;

    Capabilities capabilities() const { return backend->capabilities(*this); }
    /// "model.onnx"
    std::string artifactName() const { return recipe.layout->modelFile(backend->info().name); }
    const Target* targetOf(const PlannedLayer& planned) const;
    /// For a layer that has a target.
    Quantizer quantizerOf(const PlannedLayer& planned) const;
    /// Of a layer's weight as it will be stored.
    int64_t bytesOf(const PlannedLayer& planned, const Tensor& weight) const;
    bool needsCalibration() const { return !placement.integerReads.empty(); }
    /// Whether the recipe has a slow repair, and some layer that it could help.
    bool needsRefinement() const;
    /// Whether its ranges are chosen by their effect on the outputs, which takes a second pass.
    bool needsOutputRanges() const;
    bool needsSamples() const { return needsCalibration() || needsRefinement(); }
    bool compressesAnything() const;
    /// Whether it multiplies int8 weights by 8-bit activations on the runtime's integer kernel.
    bool runsOnInt8Kernel(const PlannedLayer& planned) const;
    /// Equal for two plans exactly when they prepare the float model alike.
    std::string preparationKey() const;
};

/// `model` is normalized. Accepts targets that select nothing, as an editor must while they are
/// being chosen; `requireWork` refuses them.
Plan makePlan(const Model& model, const ModuleTree& tree, const Recipe& recipe,
              const Backend* backend);

/// Throws an input error if the recipe has no target, or one with nothing to quantize or prune.
void requireWork(const Plan& plan);

/// By the path of each module that owns a layer which can be quantized.
std::map<std::string, Tick> ticksOf(const Plan& plan);

/// The ids of the convolutions and linear layers that some target could quantize.
std::set<std::string> quantizableLayers(const Plan& plan);

/// A recipe with the format that its file asks for, if it does.
struct LoadedRecipe {
    Recipe recipe;
    const Backend* backend = nullptr;
};

} // namespace bitpress
