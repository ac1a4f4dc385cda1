#pragma once

// What the models that generate share: how far their next-token distributions are from float's.

#include "engine/tasks/class_scores.h"

namespace bitpress {

/// The mean KL divergence from the reference, in nats for each token.
const Metric* klMetric();
/// An encoder-decoder's stand-in.
const Measure* lossByDivergence();

/// Completes the spec of an encoder-decoder. Throws an input error for any other model.
void fitEncoderDecoder(const Task& task, TaskSpec& spec, const Signature& signature);

/// Measures the divergence and the agreement of the top tokens, after the same preceding tokens.
class DivergenceMeter : public TopClassMeter {
public:
    /// The stand-in is `weight` points of `measure` for each hundredth of a nat.
    DivergenceMeter(const TaskSpec& spec, const Measure* measure, double weight)
        : TopClassMeter(spec), m_measure(measure), m_weight(weight)
    {
    }

    /// For an encoder-decoder.
    explicit DivergenceMeter(const TaskSpec& spec);

    Scores result() const override;
    std::optional<Loss> standIn() const override;

protected:
    void addRow(int64_t sample, std::span<const float> expected,
                std::span<const float> actual) override;

private:
    Estimate divergence() const;

    const Measure* m_measure;
    double m_weight;
    std::vector<Contribution> m_nats;
};

} // namespace bitpress
