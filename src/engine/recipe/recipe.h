#pragma once

#include "engine/core/json.h"
#include "engine/data/settings.h"
#include "engine/recipe/algorithm.h"
#include "engine/recipe/layout.h"
#include "engine/recipe/pruning_step.h"
#include "engine/recipe/schemes.h"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace bitpress {

enum class Workflow { Pt2e, Eager, None };
/// Whose fusion rules decide where quantize and dequantize nodes go.
enum class Quantizer { OnnxRuntime, X86Inductor, Xnnpack, TensorRt, OpenVino };

struct Observer {
    enum class Method { MinMax, Percentile, Mse, Cubic, Output };

    Method method = Method::Cubic;
    /// The share of values, in percent, that each end of the range keeps.
    double percentile = 99.999;

    bool operator==(const Observer&) const = default;
};

struct Target {
    /// Empty for the whole model.
    std::string modulePath;
    Scheme scheme = Scheme::Int8Static;
    /// If unset, the backend's own quantizer.
    std::optional<Quantizer> quantizer;
    /// Full paths of modules or weights below the target that stay as they are.
    std::vector<std::string> exclude;
    /// How many int4 weights share a scale.
    int64_t groupSize = 32;
    /// The steps run in this order.
    std::vector<PruningStep> pruning;
    /// If unset, `Recipe::foldBatchNorm`.
    std::optional<bool> foldBatchNorm;

    /// A copy without `modulePath` and `exclude`.
    Target settings() const;
    bool operator==(const Target&) const = default;
};

/// A layer that has more precision than its target's scheme gives.
struct RaisedLayer {
    /// See `PlannedLayer::name`.
    std::string path;
    Scheme scheme = Scheme::None;
    Message reason;

    bool operator==(const RaisedLayer& other) const
    {
        return path == other.path && scheme == other.scheme;
    }
};

/// `Recipe::maxDrop`'s defaults with and without tuning, and its limit. In points; see `Loss`.
constexpr double tunedMaxDrop = 1;
constexpr double fixedMaxDrop = 10;
constexpr double largestBudget = 1000;
/// `Recipe::timeBudget`'s default and its limit, a week. In minutes.
constexpr double usualTimeBudget = 10;
constexpr double largestTimeBudget = 10080;

struct OnnxSettings {
    /// Unset for 17, or the oldest later one that has the model's operators.
    std::optional<int64_t> opset;
    /// Leaves out ONNX Runtime's own operators, for other runtimes.
    bool standardOperatorsOnly = false;

    bool operator==(const OnnxSettings&) const = default;
};

/// ExecuTorch plans its memory for the largest inputs.
struct ExecutorchSettings {
    int64_t maxBatchSize = 32;
    /// The bound of every dynamic axis other than the batch.
    int64_t maxLength = 512;

    bool operator==(const ExecutorchSettings&) const = default;
};

/// Everything that decides a bundle, apart from the model, the samples and the format.
struct Recipe {
    std::vector<Target> targets{Target{}};
    /// If unset, derived from the schemes; see `settledWorkflow`.
    std::optional<Workflow> workflow;
    int64_t calibrationSteps = 32;
    int64_t batchSize = 8;
    Observer observer;
    /// Reduces the int8 weight range, so that AVX2 kernels without VNNI cannot saturate.
    bool reduceRange = true;
    bool foldBatchNorm = true;
    /// Seeds the choice of calibration samples.
    int64_t seed = 0;
    Repairs repairs = quickRepairs();
    DataSettings data;
    OnnxSettings onnx;
    ExecutorchSettings executorch;
    const Layout* layout = standardLayout();
    /// The most points that an export may lose; nothing if there is no limit.
    std::optional<double> maxDrop = fixedMaxDrop;
    /// Lets an export add repairs and raise layers in order to stay within `maxDrop`.
    bool tune = false;
    std::vector<RaisedLayer> raised;
    /// The minutes that learning may take; see learning/schedule.h.
    double timeBudget = usualTimeBudget;

    bool hasRepairThat(bool AlgorithmInfo::* trait) const;
    int64_t calibrationSamples() const { return calibrationSteps * batchSize; }
    /// The workflow to use. Throws an input error if `workflow` cannot carry out the schemes.
    Workflow settledWorkflow() const;
    /// Adds to `raised`, replacing any earlier entry for the same layer.
    void raise(const RaisedLayer& layer);
    /// Whether an export of `wanted` could have produced this recipe, as it is or by tuning.
    bool follows(const Recipe& wanted) const;
    bool operator==(const Recipe&) const = default;

    /// `where` names the recipe in errors.
    static Recipe fromJson(const Json& json, const std::string& where);
    static Recipe load(const std::filesystem::path& path);
    /// Writes every default out, so that the recipe means the same in a later release.
    Json toJson() const;
};

/// Reads a number of points, or nothing for "none". `where` names the JSON value in errors.
std::optional<double> readBudget(const Json& json, const std::string& where);
std::vector<RaisedLayer> readRaisedLayers(const Json& list, const std::string& where);
Json toJson(const std::vector<RaisedLayer>& layers);

const Choices<Workflow>& workflows();
const Choices<Quantizer>& quantizers();
const Choices<Observer::Method>& observerMethods();

} // namespace bitpress
