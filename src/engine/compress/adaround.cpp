#include "engine/compress/rounding.h"
#include "engine/compress/safe_pairs.h"
#include "engine/runtime/aten.h"

#include <cmath>

namespace bitpress {
namespace {

// Every step sees all the samples, through H, so far fewer are needed than the paper's batches.
constexpr int stepCount = 120;
constexpr double learningRate = 0.3;
constexpr double firstSharpness = 10;
constexpr double lastSharpness = 2;
constexpr double firstPull = 0.002;
constexpr double lastPull = 0.3;
// The sigmoid is stretched to run from -0.1 to 1.1, so that a choice can really reach 0 and 1.
constexpr double stretch = 1.2;
constexpr double overhang = 0.1;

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

void makePairsSafe(const Tensor& codes, const std::vector<int64_t>& partners)
{
    for (std::span<float> row = codes.values<float>(); !partners.empty() && !row.empty();
         row = row.subspan(partners.size())) {
        for (size_t column = 0; column < partners.size(); ++column) {
            if (partners[column] >= 0) {
                row[column] = safeBeside(row[column], row[partners[column]]);
            }
        }
    }
}

} // namespace

Tensor roundWithAdaRound(const RoundingTask& task, const Tensor& unrounded, const Job& job)
{
    const at::Tensor steps = toAten(task.steps);
    const at::Tensor curvature = toAten(task.curvature);
    const at::Tensor start = toAten(unrounded).clamp(task.lowestCode, task.highestCode);
    const at::Tensor floors = start.floor().clamp_max_(task.highestCode - 1);
    const at::Tensor errorAtFloors = floors.mul(steps).sub_(toAten(task.weight));
    const at::Tensor logits = start.sub(floors).add_(overhang).div_(stretch).logit_();
    // In these units a weight's own error pulls with 1 for each step, whatever the layer's scale.
    const at::Tensor units = steps.mul(curvature.diagonal(0, 1, 2).unsqueeze(1)).reciprocal_();

    Adam adam(logits);
    for (int step = 0; step < stepCount; ++step) {
        job.checkStop();
        const double progress = step / (stepCount - 1.0);
        const at::Tensor soft = logits.sigmoid();
        const at::Tensor up = soft.mul(stretch).sub_(overhang).clamp_(0, 1);
        const at::Tensor gradient = errorAtFloors.addcmul(up, steps).bmm(curvature).mul_(units);
        // The slope of 1 - |2 up - 1| ^ sharpness, which pushes each choice to its nearer end.
        const double sharpness = std::lerp(firstSharpness, lastSharpness, progress);
        const at::Tensor side = up.mul(2).sub_(1);
        gradient.addcmul_(side, side.abs().clamp_min_(1e-3).log_().mul_(sharpness - 2).exp_(),
                          -firstPull * std::pow(lastPull / firstPull, progress));
        adam.step(logits, gradient.mul_(soft.addcmul(soft, soft, -1)));
        logits.clamp_(-2.5, 2.5); // just past the ends, from where a choice can still come back
    }
    Tensor codes = fromAten(floors.add(logits.gt(0)).contiguous());
    makePairsSafe(codes, task.partners);
    return codes;
}

} // namespace bitpress
