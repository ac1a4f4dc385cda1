#include "engine/tasks/regression/regression.h"

#include "engine/metrics/answer.h"
#include "engine/metrics/bootstrap_meter.h"

#include <cmath>

namespace bitpress {
namespace {

/// Stands for the error of a prediction that is not finite.
constexpr double largestResidual = 1e30;

std::vector<const Metric*> regressionMetrics()
{
    static const Metric r2{"r2", msg("R²"), true, Measure{"r2", msg("points of R² lost")}, 4};
    static const Metric mae{"mae", msg("Mean error"), false};
    static const Metric rmse{"rmse", msg("RMS error"), false};
    return {&r2, &mae, &rmse};
}

/// With several targets, R² is the mean of theirs, and the errors are taken over all values.
class RegressionMeter : public BootstrapMeter {
public:
    RegressionMeter() : BootstrapMeter(regressionMetrics()) {}

    void add(const std::vector<Tensor>& outputs, const GroundTruth& groundTruth) override
    {
        for (int64_t sample = 0; sample < std::ssize(groundTruth.annotations); ++sample) {
            const std::vector<double>& targets = groundTruth.annotations[sample].values;
            const Tensor predicted = floatsOfSample(outputs[0], sample);
            for (size_t i = 0; i < targets.size(); ++i) {
                const double residual = predicted.values<float>()[i] - targets[i];
                m_targets.push_back(targets[i]);
                m_residuals.push_back(std::isfinite(residual) ? residual : largestResidual);
            }
            m_width = std::max(m_width, targets.size());
        }
    }

protected:
    int64_t labelledSamples() const override
    {
        return static_cast<int64_t>(m_targets.size() / m_width);
    }

    Statistic statistic() const override
    {
        return std::bind_front(&RegressionMeter::valuesFor, this);
    }

private:
    /// Of one target, less its first value, so that a large offset costs no precision.
    struct Moments {
        double sum = 0;
        double squares = 0;
        double squaredError = 0;
    };

    std::vector<double> valuesFor(std::span<const int> counts) const
    {
        std::vector<Moments> moments(m_width);
        double absoluteError = 0;
        for (size_t i = 0; i < m_targets.size(); ++i) {
            const double count = counts[i / m_width];
            const double target = m_targets[i] - m_targets[i % m_width];
            Moments& sums = moments[i % m_width];
            sums.sum += count * target;
            sums.squares += count * target * target;
            sums.squaredError += count * m_residuals[i] * m_residuals[i];
            absoluteError += count * std::abs(m_residuals[i]);
        }
        double explained = 0;
        double varying = 0;
        double squaredError = 0;
        for (const Moments& sums : moments) {
            const double variation =
                sums.squares - (sums.sum * sums.sum / static_cast<double>(counts.size()));
            if (variation > 1e-12 * sums.squares) {
                explained += 1 - (sums.squaredError / variation);
                varying += 1;
            }
            squaredError += sums.squaredError;
        }
        const auto values = static_cast<double>(m_targets.size());
        return {varying > 0 ? explained / varying : NAN, absoluteError / values,
                std::sqrt(squaredError / values)};
    }

    size_t m_width = 1;
    /// [samples, width]
    std::vector<double> m_targets;
    std::vector<double> m_residuals;
};

class Regression : public Task {
public:
    Regression()
        : Task({.name = "regression",
                .title = msg("Regression"),
                .metrics = regressionMetrics(),
                .takesTextPairs = true,
                .annotation = AnnotationKind::Values})
    {
    }

    bool recognizes(const Signature& signature) const override
    {
        return targetCountOf(signature) == 1;
    }

    void fit(TaskSpec& /*spec*/, const Signature& signature, const ModelCard&) const override
    {
        if (targetCountOf(signature) == 0) {
            throw misfit(*this, msg("That needs a first output with the same number of values for "
                                    "every sample."));
        }
    }

    std::unique_ptr<ScoreMeter> newMeter(const TaskSpec&) const override
    {
        return std::make_unique<RegressionMeter>();
    }

    void describe(const TaskSpec&, const SampleOutputs& sample, Answer& answer) const override
    {
        const auto& [expected, actual] = sample.rows.at(0);
        answer.values.assign(actual.begin(), actual.end());
        answer.disagreement = 0;
        for (size_t i = 0; i < actual.size(); ++i) {
            answer.disagreement +=
                std::abs(actual[i] - expected[i]) / static_cast<double>(actual.size());
        }
    }
};

} // namespace

int64_t targetCountOf(const Signature& signature)
{
    if (signature.outputForms.empty() || signature.takesWholeCalls) {
        return 0;
    }
    const auto& [dtype, axes] = signature.outputForms[0];
    // A value for the whole batch, such as a loss, is no sample's prediction.
    if (!isFloating(dtype) || axes.empty() || axes[0].dependsOnData ||
        (axes[0].isFixed() && axes[0].max != signature.batch.max)) {
        return 0;
    }
    Shape shape;
    for (const Axis& axis : std::span(axes).subspan(1)) {
        shape.push_back(axis.isFixed() ? axis.min : 0);
    }
    return countOf(shape);
}

const Task* regressionTask()
{
    static const Regression instance;
    return &instance;
}

} // namespace bitpress
