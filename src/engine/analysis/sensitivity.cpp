#include "engine/analysis/sensitivity.h"

#include "engine/analysis/error_taps.h"
#include "engine/metrics/intervals.h"
#include "engine/metrics/loss_probe.h"
#include "engine/runtime/aten.h"
#include "engine/runtime/gradients.h"

#include <ATen/Parallel.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <random>

namespace bitpress {
namespace {

/// rᵀ J δ of one sample, for each kind of δ.
struct Effect {
    double weights = 0;
    double activations = 0;
    double clipping = 0;
};

/// A dot product, summed in separate lanes because the compiler may not reorder a float sum.
template <typename Error>
double dot(std::span<const float> gradient, const Error& errorAt)
{
    constexpr size_t lanes = 8;
    std::array<float, lanes> sums{};
    const size_t whole = gradient.size() / lanes * lanes;
    for (size_t start = 0; start < whole; start += lanes) {
        for (size_t lane = 0; lane < lanes; ++lane) {
            sums[lane] += gradient[start + lane] * errorAt(start + lane);
        }
    }
    for (size_t i = whole; i < gradient.size(); ++i) {
        sums[0] += gradient[i] * errorAt(i);
    }
    return std::accumulate(sums.begin(), sums.end(), 0.0);
}

void addRounding(Effect& effect, std::span<const float> gradient, std::span<const float> values,
                 const ActivationScale& scale)
{
    constexpr float rounder = 12582912.0F; // adding and taking away 1.5 × 2²³ rounds
    const float step = scale.scale;
    const float inverse = 1 / step;
    const auto low = static_cast<float>(scale.range().low);
    const auto high = static_cast<float>(scale.range().high);
    const auto kept = [=](size_t i) { return std::min(std::max(values[i], low), high); };
    effect.clipping += dot(gradient, [=](size_t i) { return kept(i) - values[i]; });
    effect.activations += dot(gradient, [=](size_t i) {
        return ((((kept(i) * inverse) + rounder) - rounder) * step) - values[i];
    });
}

class Meter {
public:
    Meter(const TappedModel& tapped, const TaskSpec& task, int64_t seed)
        : m_taps(tapped.taps), m_task(task), m_random(seed)
    {
    }

    std::vector<Tensor> probeLoss(const std::vector<Tensor>& outputs, const Batch& batch)
    {
        m_signal += static_cast<double>(batch.size());
        return lossProbe(m_task, outputs, batch.groundTruth, batch.paddedSize, m_random);
    }

    /// The probe r for each output: random signs, and zeros at padding.
    std::vector<Tensor> probe(const std::vector<Tensor>& outputs, const Batch& batch)
    {
        const std::vector<Tensor> real = batch.withoutPadding(outputs);
        std::vector<Tensor> signs;
        for (size_t i = 0; i < outputs.size(); ++i) {
            signs.emplace_back(DType::Float32, outputs[i].shape());
            if (!isFloating(outputs[i].dtype())) {
                continue;
            }
            const Tensor output = real[i].as(DType::Float32);
            const std::span<float> values = output.values<float>();
            const std::span<float> weights = signs.back().values<float>();
            const bool perToken = i < m_task.outputs.size() && m_task.outputs[i].perToken;
            for (const Row& row : rowsOf(output.shape(), perToken, batch.groundTruth)) {
                for (size_t j = row.start; j < row.start + row.size; ++j) {
                    if (std::isfinite(values[j])) {
                        weights[j] = (m_random() & 1U) != 0 ? 1 : -1;
                        m_signal += double{values[j]} * values[j];
                    }
                }
            }
        }
        return signs;
    }

    void add(const GradientTracer::Trace& trace, int64_t batchSize)
    {
        std::map<std::string, std::vector<Effect>> effects; // the calls of one layer add up
        for (const ErrorTap& tap : m_taps) {
            std::vector<Effect>& effect = effects[tap.planned->name];
            m_sums[tap.planned->name].modulePath = tap.planned->layer.modulePath;
            effect.resize(batchSize);
            addEffects(effect, tap, trace);
        }
        for (const auto& [name, samples] : effects) {
            Sensitivity& sum = m_sums[name];
            for (const auto& [weights, activations, clipping] : samples) {
                sum.score += std::pow(weights + activations, 2);
                sum.weights += weights * weights;
                sum.activations += activations * activations;
                sum.clipping += clipping * clipping;
            }
        }
    }

    std::vector<Sensitivity> result() const
    {
        // A non-finite error gets the score 1, which is an SQNR of 0 dB.
        const auto share = [&](double energy) {
            return energy == 0 ? 0 : (std::isfinite(energy / m_signal) ? energy / m_signal : 1);
        };
        std::vector<Sensitivity> all;
        all.reserve(m_sums.size());
        for (const auto& [name, sum] : m_sums) {
            all.push_back({sum.modulePath, share(sum.score), share(sum.weights),
                           share(sum.activations), share(sum.clipping), name});
        }
        std::ranges::stable_sort(all, std::greater(), &Sensitivity::score);
        return all;
    }

private:
    using Floats = std::span<const float>;

    /// Visits each sample's part of a gradient and of a value. If the first axis is not the batch,
    /// they count as one sample, which gives the same expected score with more variance.
    static void forEachSample(std::vector<Effect>& effects, const GradientTracer::Trace& trace,
                              const std::string& differentiated, const Tensor& values,
                              const std::function<void(Effect&, Floats, Floats)>& visit)
    {
        const auto gradient = trace.gradients.find(differentiated);
        if (gradient == trace.gradients.end() || values.count() == 0) {
            return;
        }
        const int64_t samples = values.shape()[0] == std::ssize(effects) ? values.shape()[0] : 1;
        const int64_t size = values.count() / samples;
        at::parallel_for(0, samples, 1, [&](int64_t first, int64_t end) {
            for (int64_t i = first; i < end; ++i) {
                visit(effects[i], gradient->second.values<float>().subspan(i * size, size),
                      values.values<float>().subspan(i * size, size));
            }
        });
    }

    static void addEffects(std::vector<Effect>& effects, const ErrorTap& tap,
                           const GradientTracer::Trace& trace)
    {
        const auto addErrors = [&](const std::string& value, const Tensor& errors,
                                   double Effect::* kind) {
            forEachSample(effects, trace, value, errors, [&](Effect& effect, Floats g, Floats e) {
                effect.*kind += dot(g, [=](size_t i) { return e[i]; });
            });
        };
        const auto addRounded = [&](const std::string& value, const ActivationScale& scale) {
            forEachSample(
                effects, trace, value, trace.values.at(value),
                [&](Effect& effect, Floats g, Floats x) { addRounding(effect, g, x, scale); });
        };
        addErrors(tap.output, trace.values.at(tap.weightError), &Effect::weights);
        if (!tap.roundedInput.empty()) {
            const at::Tensor rounded = toAten(trace.values.at(tap.roundedInput));
            addErrors(tap.input, fromAten(rounded.sub(toAten(trace.values.at(tap.input)))),
                      &Effect::activations);
        } else if (tap.inputScale) {
            addRounded(tap.input, *tap.inputScale);
        }
        if (!tap.result.empty()) {
            addRounded(tap.result, tap.resultScale);
        }
    }

    const std::vector<ErrorTap>& m_taps;
    const TaskSpec& m_task;
    std::mt19937_64 m_random;
    double m_signal = 0;
    std::map<std::string, Sensitivity> m_sums;
};

/// Sums the scores by module. `layers` come worst first, so a module gets its worst layer's name.
std::vector<Sensitivity> byModule(const std::vector<Sensitivity>& layers)
{
    std::vector<Sensitivity> modules;
    std::map<std::string, size_t> places;
    for (const Sensitivity& layer : layers) {
        const auto [place, isNew] = places.try_emplace(layer.modulePath, modules.size());
        if (isNew) {
            modules.push_back(layer);
            continue;
        }
        for (const auto part : {&Sensitivity::score, &Sensitivity::weights,
                                &Sensitivity::activations, &Sensitivity::clipping}) {
            modules[place->second].*part += layer.*part;
        }
    }
    std::ranges::stable_sort(modules, std::greater(), &Sensitivity::score);
    return modules;
}

std::vector<Sensitivity>
scoreLayers(const Prepared& prepared, const Plan& plan, const Model& converted,
            const Samples& samples, decltype(&Meter::probe) draw, const Job& job,
            const std::function<void(const std::vector<Sensitivity>&, int64_t)>& onBatch)
{
    Stage stage(job, msg("Scoring the layers"), samples.size());
    const TappedModel tapped = withErrorTaps(prepared, plan, converted, job);
    if (tapped.taps.empty()) {
        return {};
    }
    std::set<std::string> kept;
    std::set<std::string> differentiated;
    for (const ErrorTap& tap : tapped.taps) {
        kept.insert({tap.weightError, tap.roundedInput});
        differentiated.insert({tap.output, tap.input, tap.result});
    }
    const GradientTracer tracer(tapped.model, kept, differentiated);
    Meter meter(tapped, samples.inputSpec().task, plan.recipe.seed);
    int64_t seen = 0;
    // One text's gradients take about a gigabyte already, and fill the cores.
    const int64_t most = plan.generates ? 1 : GradientTracer::largestBatch;
    samples.forEachBatch(std::min(plan.recipe.batchSize, most), job, [&](const Batch& batch) {
        const auto probe = [&](const std::vector<Tensor>& all) {
            return (meter.*draw)(all, batch);
        };
        meter.add(tracer.trace(batch.inputs, probe, job), batch.paddedSize);
        seen += batch.size();
        stage.advance(batch.size());
        if (onBatch) {
            onBatch(byModule(meter.result()), seen);
        }
    });
    return meter.result();
}

} // namespace

double sqnrOfScore(double score)
{
    return decibels(1, score);
}

std::vector<Sensitivity>
measureSensitivity(const Prepared& prepared, const Plan& plan, const Model& converted,
                   const Samples& samples, const Job& job,
                   const std::function<void(const std::vector<Sensitivity>&, int64_t)>& onBatch)
{
    return byModule(scoreLayers(prepared, plan, converted, samples, &Meter::probe, job, onBatch));
}

std::vector<Sensitivity> measureLossByLayer(const Prepared& prepared, const Plan& plan,
                                            const Model& converted, const Samples& samples,
                                            const Job& job)
{
    constexpr int64_t count = 32;
    return scoreLayers(prepared, plan, converted, samples.evaluationSubset(count),
                       &Meter::probeLoss, job, {});
}

} // namespace bitpress
