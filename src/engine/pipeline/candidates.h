#pragma once

#include "engine/metrics/verdict.h"
#include "engine/recipe/recipe.h"

namespace bitpress {

struct Goal {
    enum class Kind { Smallest, Fastest, MostAccurate };

    Kind kind = Kind::Smallest;
    /// The budget for `Smallest` and `Fastest`, in the unit of `Loss`.
    double mostLoss = tunedMaxDrop;
    /// The budget for `MostAccurate`.
    int64_t mostBytes = 0;
    /// Lets the search also remove channels by their importance.
    bool mayPrune = false;
};

/// A recipe that a search has measured.
struct Candidate {
    Recipe recipe;
    /// For example "18 × int4 weights, 3 × int8 weights; GPTQ".
    Message description;
    int64_t sizeBytes = 0;
    /// Relative to the float file, on the real runtime; only if the goal is `Fastest`.
    std::optional<double> speedup;
    /// See `Losses::lowestVariance`.
    Loss loss;
    /// In decibels.
    double sqnr = 0;
    /// The loss measured with labels, if there are any.
    std::optional<Loss> labelled;
    /// Ruled out, because a candidate with a similar or lower loss failed its confirmation.
    bool refuted = false;
};

/// All that a search has found so far.
struct Candidates {
    Goal goal;
    int64_t floatBytes = 0;
    /// The number of evaluation samples that the candidates were measured on.
    int64_t samples = 0;
    std::vector<Candidate> all;

    /// The candidate's latency if it was timed, else its size, relative to the float model's.
    double costOf(const Candidate& candidate) const;
    /// Ranks similar candidates by their distance from the float model; the lowest is the best.
    double errorOf(const Candidate& candidate) const;
    /// Whether the upper end of the loss's interval is within the budget, and labels do not object.
    bool isAccurateEnough(const Candidate& candidate) const;
    /// Always false for a candidate that is no smaller or faster than the float model.
    bool meetsBudget(const Candidate& candidate) const;
    /// Whether the candidate is on the Pareto front of cost and loss.
    bool isOnFront(const Candidate& candidate) const;
    /// Null if none meets the budget.
    const Candidate* best() const;
    /// The best, or else the one that misses the budget by least; null if there is none.
    const Candidate* nearest() const;
    /// The candidate's size, speed and loss, as text.
    Message summaryOf(const Candidate& candidate) const;
};

} // namespace bitpress
