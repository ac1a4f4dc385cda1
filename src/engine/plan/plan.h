#pragma once

#include "engine/core/job.h"
#include "engine/graph/layers.h"
#include "engine/plan/backend.h"
#include "engine/plan/placement.h"
#include "engine/quantization/int4.h"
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
    /// Empty if the layer's target is not pruned.
    Message description;
    bool zeroes = false;
    bool removes = false;
    /// Whether calibration decides how many channels go, and which.
    bool byImportance = false;
};

struct PlannedLayer {
    Layer layer;
    std::string weightName;
    /// Whether the layer can be quantized, whatever the targets.
    bool quantizable = false;
    Treatment treatment = Treatment::NotSelected;
    /// None unless the layer is compressed. May be a fallback from its target's scheme.
    Scheme scheme = Scheme::None;
    /// Why the layer is skipped, unchanged or given another scheme, or what it is folded into.
    Message reason;
    LayerPruning pruning;
    /// The module's path, or the weight's name if the module is the root or has several weights.
    std::string name;
    /// Whether the scheme comes from the recipe's `raised`; `reason` then says why.
    bool raised = false;
    /// How many weights of an int8 row share a scale, as their inputs do; 0 for the whole row.
    int64_t int8Group = 0;

    /// Whether the layer multiplies by int8 or int4 weights itself, unlike an embedding or operand.
    bool hasRoundedProduct() const;
};

/// What will happen to every layer, or why nothing will. Planning touches no weights.
struct Plan {
    Recipe recipe;
    const Backend* backend = defaultBackend();
    Workflow workflow = Workflow::Pt2e;
    /// See `Signature::generates` and `Signature::isEncoderDecoder`.
    bool generates = false;
    bool hasEncoder = false;
    /// The quantizers of the targets that quantize activations.
    std::set<Quantizer> quantizers;
    std::vector<PlannedLayer> layers;
    /// The batch norm folds that the recipe allows, and the subset that its targets carry out.
    Folds foldable;
    Folds folds;
    Placement placement;
    /// For each stored weight that loses channels to pruning, the fraction that remains.
    std::map<std::string, double> keptShares;
    /// Sizes of the weights alone; estimates until the file is written.
    int64_t floatBytes = 0;
    int64_t compressedBytes = 0;

    Capabilities capabilities() const { return backend->capabilities(*this); }
    /// The model file's name, such as "model.onnx".
    std::string artifactName() const { return backend->fileName(*this); }
    const Target* targetOf(const PlannedLayer& planned) const;
    /// The layer must have a target.
    Quantizer quantizerOf(const PlannedLayer& planned) const;
    /// The size of a layer's weight as it will be stored, including scales.
    int64_t bytesOf(const PlannedLayer& planned, const Tensor& weight) const;
    bool needsCalibration() const { return !placement.integerReads.empty(); }
    /// Whether channels are removed by their importance, which is measured on samples.
    bool prunesByImportance() const;
    /// Whether the model is rewritten by what a calibration has found.
    bool needsStatistics() const { return needsCalibration() || prunesByImportance(); }
    /// Whether the recipe has a slow repair, and some layer that it could help.
    bool needsRefinement() const;
    /// Whether some of those repairs learn by gradient descent.
    bool learns() const;
    Plan withoutLearning() const;
    /// The parts of the time budget, which the two share if there are both.
    double secondsToLearnQuantization() const;
    double secondsToLearnPruning() const;
    /// Whether a repair needs `Statistics::inputScales`, which takes a second pass.
    bool needsInputScales() const;
    /// Whether ranges are chosen by their effect on the outputs, which takes a second pass.
    bool needsOutputRanges() const;
    bool needsSamples() const
    {
        return needsStatistics() || needsRefinement() || needsInputScales();
    }
    bool compressesAnything() const;
    bool hasLowBits() const;
    /// Whether activations are int8 and not uint8. Those runtimes' kernels cannot saturate.
    bool hasSignedCodes() const;
    Int4Form int4Form() const;
    /// Whether the layer multiplies int8 weights by 8-bit activations on an integer kernel.
    bool runsOnInt8Kernel(const PlannedLayer& planned) const;
    /// A cache key: equal for two plans exactly when they fold and prune the float model alike.
    std::string preparationKey() const;
};

/// `model` is normalized. A recipe that tunes itself is fitted to decoding if the model generates.
/// Accepts targets that select nothing, as an editor must while they are being chosen;
/// `requireWork` refuses them.
Plan makePlan(const Model& model, const ModuleTree& tree, const Recipe& recipe,
              const Backend* backend);

/// Throws an input error if the recipe has no target, or one with nothing to quantize or prune.
void requireWork(const Plan& plan);

/// The selection state of each module that owns a quantizable layer, by module path.
std::map<std::string, Tick> ticksOf(const Plan& plan);

/// The ids of the convolutions and linear layers that some target could quantize.
std::set<std::string> quantizableLayers(const Plan& plan);

/// A recipe, and the backend that its file names; null if it names none.
struct LoadedRecipe {
    Recipe recipe;
    const Backend* backend = nullptr;
};

} // namespace bitpress
