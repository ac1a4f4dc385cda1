#include "engine/algorithms/adaround/adaround.h"

#include "engine/conversion/rounding.h"
#include "engine/quantization/safe_pairs.h"
#include "engine/runtime/aten.h"

#include <cmath>

namespace bitpress {
namespace {

// Every step sees all the samples through the Hessian, so far fewer are needed than in the paper.
constexpr int stepCount = 120;
constexpr double learningRate = 0.3;
constexpr double firstBeta = 10;
constexpr double lastBeta = 2;
constexpr double firstRegularization = 0.002;
constexpr double lastRegularization = 0.3;
// The sigmoid is stretched to run from -0.1 to 1.1, so that a choice can really reach 0 and 1.
constexpr double stretch = 1.2;
constexpr double overhang = 0.1;
/// Skip AdaRound where the weights' rounding error is below this fraction of the inputs'.
constexpr double leastShareToLearn = 0.5;

/// Kingma and Ba 2015.
class Adam {
public:
    explicit Adam(const at::Tensor& like)
        : m_mean(like.new_zeros(like.sizes())), m_squares(like.new_zeros(like.sizes()))
    {
    }

    void step(const at::Tensor& parameters, const at::Tensor& gradient)
    {
        constexpr double meanDecay = 0.8;
        constexpr double squareDecay = 0.99;
        ++m_steps;
        m_mean.lerp_(gradient, 1 - meanDecay);
        m_squares.mul_(squareDecay).addcmul_(gradient, gradient, 1 - squareDecay);
        const double unbiased =
            std::sqrt(1 - std::pow(squareDecay, m_steps)) / (1 - std::pow(meanDecay, m_steps));
        parameters.addcdiv_(m_mean, m_squares.sqrt().add_(1e-8), -learningRate * unbiased);
    }

private:
    at::Tensor m_mean;
    at::Tensor m_squares;
    int m_steps = 0;
};

Tensor roundWithAdaRound(const RoundingProblem& problem, const Tensor& unrounded, const Job& job)
{
    const at::Tensor hessian = toAten(problem.hessian);
    const at::Tensor start = toAten(unrounded).clamp(problem.codes.lowest, problem.codes.highest);
    const auto [below, above] = problem.codes.around(fromAten(start));
    const at::Tensor floors = toAten(below);
    const at::Tensor gaps = toAten(above).sub(floors);
    const at::Tensor scales = toAten(problem.scales).mul(gaps);
    const at::Tensor errorAtFloors =
        floors.mul(toAten(problem.scales)).sub_(toAten(problem.weight));
    const at::Tensor logits = start.sub(floors).div_(gaps).add_(overhang).div_(stretch).logit_();
    // Normalizes the gradient, so that an error of one code gives 1 whatever the layer's scale.
    const at::Tensor units = scales.mul(hessian.diagonal(0, 1, 2).unsqueeze(1)).reciprocal_();

    Adam adam(logits);
    for (int step = 0; step < stepCount; ++step) {
        job.checkStop();
        const double progress = step / (stepCount - 1.0);
        const at::Tensor soft = logits.sigmoid();
        const at::Tensor up = soft.mul(stretch).sub_(overhang).clamp_(0, 1);
        const at::Tensor gradient = errorAtFloors.addcmul(up, scales).bmm(hessian).mul_(units);
        // The gradient of the regularizer 1 - |2 up - 1| ^ beta, which pushes `up` to 0 or 1.
        const double beta = std::lerp(firstBeta, lastBeta, progress);
        const at::Tensor side = up.mul(2).sub_(1);
        gradient.addcmul_(side, side.abs().clamp_min_(1e-3).log_().mul_(beta - 2).exp_(),
                          -firstRegularization *
                              std::pow(lastRegularization / firstRegularization, progress));
        adam.step(logits, gradient.mul_(soft.addcmul(soft, soft, -1)));
        logits.clamp_(-2.5, 2.5); // just past saturation, so that a choice can still flip
    }
    Tensor codes = fromAten(floors.add(gaps.mul(logits.gt(0))).contiguous());
    makePairsSafe(codes, problem.partners);
    return codes;
}

bool isWorthLearning(const RoundingProblem& problem, const Rounding& start, const at::Tensor& costs)
{
    if (!problem.inputScale || start.isNearest) {
        return true;
    }
    const double step = *problem.inputScale;
    const double fromInputs =
        toAten(problem.weight).square().sum().item().toDouble() * step * step / 12;
    return costs.sum().item().toDouble() > leastShareToLearn * fromInputs;
}

class AdaRound : public Algorithm {
public:
    AdaRound()
        : Algorithm({.name = "adaround",
                     .title = msg("AdaRound"),
                     .purpose = msg("Learns whether to round each weight up or down."),
                     .isSlow = true,
                     .isOptIn = true,
                     .needsHessians = true})
    {
    }

    void round(const RoundingProblem& problem, Rounding& rounding, const Job& job) const override
    {
        const at::Tensor costs = toAten(costsOf(problem, rounding.codes));
        if (isWorthLearning(problem, rounding, costs)) {
            const Tensor learnt = roundWithAdaRound(problem, rounding.unrounded, job);
            const at::Tensor isBetter = toAten(costsOf(problem, learnt)).lt(costs).unsqueeze(2);
            rounding = {fromAten(toAten(learnt).where(isBetter, toAten(rounding.codes))),
                        rounding.unrounded};
        }
    }
};

} // namespace

const Algorithm* adaRound()
{
    static const AdaRound instance;
    return &instance;
}

} // namespace bitpress
