#pragma once

#include "engine/analysis/range_drift.h"
#include "engine/analysis/sensitivity.h"
#include "engine/graph/module_tree.h"

namespace bitpress {

enum class Cause { OutlierChannel, Clipping, MaskConstant, TooFewSamples, Weights, Activations };

/// The causes, with their names in JSON.
const Choices<Cause>& causes();

/// One change to a recipe.
struct Fix {
    Message title;
    const Algorithm* repair = nullptr;
    /// A new scheme for the diagnosed layer; the other fields change the whole recipe.
    std::optional<Scheme> scheme;
    std::optional<Observer::Method> observer;
    std::optional<int64_t> calibrationSteps;
};

struct Explanation {
    Cause cause = Cause::Weights;
    Message text;
    Fix fix;
};

struct Evidence {
    const Prepared& prepared;
    const Plan& plan;
    const Statistics& statistics;
    std::optional<RangeDrift> drift;
};

/// Explains a module's sensitivity score, and suggests a fix that would lower it.
Explanation explain(const Sensitivity& sensitivity, const Evidence& evidence);

/// The plan's recipe with the fix in it.
Recipe withFix(const Plan& plan, const ModuleTree& tree, const Sensitivity& layer, const Fix& fix);

} // namespace bitpress
