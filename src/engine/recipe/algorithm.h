#pragma once

#include "engine/core/choices.h"
#include "engine/core/job.h"
#include "engine/core/tensor.h"

#include <optional>
#include <set>

namespace bitpress {

struct BiasProblem;
struct Plan;
struct Prepared;
struct Rounding;
struct RoundingProblem;
struct WeightGrid;

struct AlgorithmInfo {
    /// As a recipe's "repair" lists it.
    std::string name;
    Message title;
    Message purpose;
    /// Whether it needs each layer's Hessian, which takes another pass over the samples.
    bool isSlow = false;
    /// Keeps it out of the presets. Tuning may still add it.
    bool isOptIn = false;
};

/// A way to win back accuracy, which users know as a repair. It overrides the stages that it takes
/// part in; they are declared in the order in which they happen.
class Algorithm : public NamedKind<AlgorithmInfo> {
public:
    using NamedKind::NamedKind;

    /// Rewrites the float model without changing its function, going by its weights alone.
    virtual void rewriteFromWeights(Prepared&, const Plan&) const {}
    /// Likewise, going by the calibration's statistics.
    virtual void rewriteFromStatistics(Prepared&, const Plan&, const Job&) const {}
    /// For int8 weights whose range is reduced so that integer kernels cannot saturate.
    virtual void adjustReducedGrid(WeightGrid&, const Plan&) const {}
    /// Improves on the rounding so far. Called only if some algorithm of the recipe is slow.
    virtual void round(const RoundingProblem&, Rounding&, const Job&) const {}
    /// Replaces the bias of a static layer whose weights were rounded to nearest.
    virtual void correctBias(const BiasProblem&, std::optional<Tensor>& /*corrected*/) const {}
};

/// Within a stage, they run in this order.
Choices<const Algorithm*>& algorithms();

struct InTableOrder {
    bool operator()(const Algorithm* first, const Algorithm* second) const;
};

using Repairs = std::set<const Algorithm*, InTableOrder>;

bool isSlow(const Algorithm* algorithm);
/// Those that suit every model, and that the one pass of calibration is enough for.
Repairs quickRepairs();
/// Those, and the slow ones.
Repairs thoroughRepairs();

} // namespace bitpress
