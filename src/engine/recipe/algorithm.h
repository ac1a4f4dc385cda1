#pragma once

#include "engine/core/choices.h"
#include "engine/core/job.h"
#include "engine/core/tensor.h"

#include <optional>
#include <set>

namespace bitpress {

struct BiasProblem;
class Training;
struct Plan;
struct Prepared;
struct Rounding;
struct RoundingProblem;
struct WeightGrid;

struct AlgorithmInfo {
    /// The id in a recipe's "repair" list.
    std::string name;
    Message title;
    Message purpose;
    /// Whether the algorithm takes further passes over the samples.
    bool isSlow = false;
    /// Keeps the algorithm out of the presets. Tuning may still add it.
    bool isOptIn = false;
    /// Whether every preset uses it on the int4 weights of a model that generates.
    bool isForInt4 = false;
    /// Whether it takes part in `round` or `weighColumns`, and so needs each layer's Hessian.
    bool needsHessians = false;
    /// See `Statistics::inputScales`.
    bool needsInputScales = false;
    /// Makes int4 groups asymmetric, where the runtime allows that.
    bool addsZeroPoints = false;
    /// If it takes part in `learn`, its share of the time budget, relative to the others'.
    double learningShare = 0;
};

/// An accuracy-recovery method, which users know as a repair. A subclass overrides the stages that
/// it takes part in; the stages are declared in the order in which they run.
class Algorithm : public NamedKind<AlgorithmInfo> {
public:
    using NamedKind::NamedKind;

    /// Rewrites the float model without changing its function, using only its weights.
    virtual void rewriteFromWeights(Prepared&, const Plan&) const {}
    /// Rewrites the float model without changing its function, using calibration statistics.
    virtual void rewriteFromStatistics(Prepared&, const Plan&, const Job&) const {}
    /// Adjusts the int8 weight grid whose range is reduced to keep integer kernels from saturating.
    virtual void adjustReducedGrid(WeightGrid&, const Plan&) const {}
    /// Says how much an error in each column of an int4 weight costs, for the search of its groups'
    /// ranges. `hessian` is [groups, width, width].
    virtual void weighColumns(const Tensor& /*hessian*/, std::vector<float>& /*importance*/) const
    {
    }
    /// Improves a layer's weight rounding.
    virtual void round(const RoundingProblem&, Rounding&, const Job&) const {}
    /// Trains the compressed model to give the float model's values.
    virtual void learn(Training&) const {}
    /// Replaces the bias of a static layer whose weights were rounded to nearest.
    virtual void correctBias(const BiasProblem&, std::optional<Tensor>& /*corrected*/) const {}
};

/// All algorithms. Within a stage, they run in this order.
Choices<const Algorithm*>& algorithms();

struct InTableOrder {
    bool operator()(const Algorithm* first, const Algorithm* second) const;
};

using Repairs = std::set<const Algorithm*, InTableOrder>;

bool isSlow(const Algorithm* algorithm);
bool learns(const Algorithm* algorithm);
/// The algorithms that are neither opt-in nor slow, so one calibration pass is enough.
Repairs quickRepairs();
/// The algorithms that are not opt-in, slow ones included.
Repairs thoroughRepairs();

} // namespace bitpress
