#pragma once

#include "engine/learning/student.h"

namespace bitpress {

/// Adam (Kingma and Ba 2015) on some of a student's learnables, which have gradients while it
/// lives. Codes are learned with the straight-through estimator: the student always has valid ones.
class Optimizer {
public:
    /// The size of a step for each kind, in its `Learnable::unit`. A kind with 0 is not learned.
    struct Rates {
        /// In codes. A changed int4 code undoes more of GPTQ's work, so those get half of this.
        double codes = 0;
        double scales = 0;
        double ranges = 0;
        double vectors = 0;
        double matrices = 0;

        /// These rates suit 400 steps. Noise adds up with the root of their number.
        Rates forSteps(int64_t steps) const;
    };

    Optimizer(Student& student, const std::set<std::string>& names, const Rates& rates);
    ~Optimizer();
    Optimizer(const Optimizer&) = delete;
    Optimizer& operator=(const Optimizer&) = delete;

    bool hasWork() const { return !m_variables.empty(); }
    /// Applies and clears the gradients. The rates warm up, and fall to 0 as `progress` nears 1.
    void step(double progress);

    /// For steps that have made things worse: returns to `earlier`, and lowers the rates.
    void backOff(const Student::Snapshot& earlier);

    /// All that is needed, beside the student's snapshot, to go on later.
    Student::Snapshot state() const;
    void restore(const Student::Snapshot& state);

private:
    struct Variable {
        std::string name;
        Learnable* owner = nullptr;
        double rate = 0;
        /// For codes, the real numbers that they are rounded from; else undefined.
        at::Tensor latent;
        at::Tensor mean;
        at::Tensor squares;

        at::Tensor& leaf() const { return latent.defined() ? owner->steps : owner->values; }
    };

    std::vector<Variable> m_variables;
    int64_t m_steps = 0;
    int64_t m_backOffs = 0;
};

/// Adds to the learnables' gradients. `seeds` are those of the roots; empty for a scalar loss.
/// Throws a work error if an operator has no derivative.
void backpropagate(const std::vector<at::Tensor>& roots, const std::vector<at::Tensor>& seeds = {});

} // namespace bitpress
