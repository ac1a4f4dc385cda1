#include "engine/learning/losses.h"

#include "engine/metrics/proxy.h"

#include <ATen/ops/cat.h>
#include <ATen/ops/mse_loss.h>
#include <ATen/ops/zeros.h>

namespace bitpress {
namespace {

/// The squared Hellinger distance of two close distributions, over their KL divergence.
constexpr double hellingerOverKl = 0.25;

/// The mean of [batch, length] over the real tokens; of all values if that is not its shape.
at::Tensor meanOverTokens(const at::Tensor& values, const Batch& batch)
{
    const std::vector<bool>& real = batch.groundTruth.realTokens;
    if (real.empty() || values.sizes() != Shape{batch.paddedSize, batch.groundTruth.length()}) {
        return values.mean();
    }
    std::vector<float> weights(real.begin(), real.end());
    weights.resize(values.numel());
    const at::Tensor mask = toAten(Tensor::of(weights, values.sizes().vec())).to(values.device());
    return values.mul(mask).sum().div(mask.sum());
}

at::Tensor klDivergence(const at::Tensor& expected, const at::Tensor& actual)
{
    const at::Tensor logs = expected.log_softmax(-1).clamp_min_(-1e4);
    return logs.sub(actual.log_softmax(-1)).mul_(logs.exp()).sum(-1);
}

at::Tensor finitePart(const at::Tensor& values)
{
    return values.to(at::kFloat).nan_to_num(0, 0, 0);
}

} // namespace

OutputLoss::OutputLoss(TaskSpec task, const std::vector<std::vector<at::Tensor>>& examples)
    : m_task(std::move(task)), m_spreads(examples.at(0).size())
{
    for (size_t i = m_task.scoresNextTokens() ? 1 : 0; i < m_spreads.size(); ++i) {
        std::vector<at::Tensor> alike;
        for (const std::vector<at::Tensor>& outputs : examples) {
            const at::Tensor all = finitePart(outputs[i]);
            const bool perToken = i < m_task.outputs.size() && m_task.outputs[i].perToken;
            const at::Tensor rows = perToken        ? all.flatten(0, 1)
                                    : all.dim() > 0 ? all
                                                    : all.unsqueeze(0);
            if (alike.empty() || rows.sizes().slice(1) == alike[0].sizes().slice(1)) {
                alike.push_back(rows);
            }
        }
        const at::Tensor rows = at::cat(alike);
        const double spread = rows.sub(rows.mean(0)).square_().mean().item().toDouble();
        m_spreads[i] = spread > 0 ? spread : rows.square().mean().item().toDouble();
    }
}

at::Tensor OutputLoss::operator()(const std::vector<at::Tensor>& expected,
                                  const std::vector<at::Tensor>& actual, const Batch& batch) const
{
    at::Tensor total = at::zeros({}, computeDevice());
    for (size_t i = 0; i < expected.size(); ++i) {
        const bool isKnown = i < m_task.outputs.size();
        if (!expected[i].is_floating_point() || expected[i].sizes() != actual[i].sizes() ||
            (isKnown && !m_task.outputs[i].countSymbol.empty())) {
            continue;
        }
        const bool perToken = isKnown && m_task.outputs[i].perToken;
        const auto mean = [&](const at::Tensor& values) {
            return perToken && values.dim() >= 2
                       ? meanOverTokens(values.unsqueeze(2).flatten(2).mean(2), batch)
                       : values.mean();
        };
        if (i == 0 && m_task.classCount > 1) {
            const double weight = m_task.scoresNextTokens()
                                      ? 1
                                      : hellingerOverKl * weightOfClassShift(m_task.classCount);
            total = total.add(mean(klDivergence(expected[i], actual[i])), weight);
        }
        if (m_spreads[i] > 0) {
            const at::Tensor errors = finitePart(actual[i]).sub(finitePart(expected[i])).square();
            total = total.add(mean(errors), weightOfCentredError(m_task, i) / m_spreads[i]);
        }
    }
    return total.mul(100);
}

at::Tensor featureLoss(const at::Tensor& expected, const at::Tensor& actual, const Batch& batch)
{
    if (expected.dim() != 3) {
        const at::Tensor power = expected.norm().square_().div_(expected.numel());
        return at::mse_loss(actual, expected).div(power.clamp_min(1e-20));
    }
    const at::Tensor powers = expected.square().mean(2);
    const at::Tensor floor = powers.median().clamp_min(1e-20);
    return meanOverTokens(actual.sub(expected).square().mean(2).div(powers.maximum(floor)), batch);
}

} // namespace bitpress
