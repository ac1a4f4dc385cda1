#pragma once

#include "engine/metrics/verdict.h"
#include "engine/recipe/recipe.h"

namespace bitpress {

struct Goal {
    enum class Kind { Smallest, Fastest, MostAccurate };

    Kind kind = Kind::Smallest;
    /// The budget of the first two kinds, in the unit of the Loss.
    double mostLoss = budgetOfGoals;
    /// That of the last.
    int64_t mostBytes = 0;
};

/// A recipe that a search has measured.
struct Candidate {
    Recipe recipe;
    /// "18 int4 weights, 3 int8 weights; GPTQ"
    Message description;
    int64_t sizeBytes = 0;
    /// Over the float file, on the real runtime; only if the goal is speed.
    std::optional<double> speedup;
    /// See `Losses::steadiest`.
    Loss loss;
    /// In decibels.
    double sqnr = 0;
    /// What the labels show, if there are any.
    std::optional<Loss> labelled;
    /// It, or one that loses less, was exported and failed its confirmation.
    bool refuted = false;
};

/// All that a search has found so far.
struct Candidates {
    Goal goal;
    int64_t floatBytes = 0;
    /// The evaluation samples that they were measured on.
    int64_t samples = 0;
    std::vector<Candidate> all;

    /// What the goal trades for accuracy, as a share of the float model's: time, or else size.
    double costOf(const Candidate& candidate) const;
    /// Whether even the upper end of its loss's interval keeps to the budget.
    bool isAccurateEnough(const Candidate& candidate) const;
    /// One that is no smaller or faster than the float model never does.
    bool meetsBudget(const Candidate& candidate) const;
    /// Whether no other is both cheaper and better.
    bool isOnFront(const Candidate& candidate) const;
    /// Null if none meets the budget.
    const Candidate* best() const;
    /// The best, or else the one that misses the budget by least; null if there is none.
    const Candidate* nearest() const;
    /// Its size, speed and loss.
    Message summaryOf(const Candidate& candidate) const;
};

} // namespace bitpress
