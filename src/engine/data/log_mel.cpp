#include "engine/data/log_mel.h"

#include "engine/runtime/aten.h"

#include <ATen/ops/hann_window.h>
#include <ATen/ops/stft.h>

#include <algorithm>
#include <cmath>

namespace bitpress {
namespace {

// Slaney's mel scale is linear up to the knee, and then gains 27 mels for each factor of 6.4.
constexpr double kneeHertz = 1000;
constexpr double kneeMels = 15;
const double melsPerLogarithm = 27 / std::log(6.4);
constexpr double highestHertz = 8000;
/// Powers below this many decades under the clip's peak are raised to it.
constexpr double decadesKept = 8;

double hertzOf(double mels)
{
    return mels < kneeMels ? mels * kneeHertz / kneeMels
                           : kneeHertz * std::exp((mels - kneeMels) / melsPerLogarithm);
}

/// [bands, bins]: triangles of equal area, spaced evenly in mels.
Tensor melFilters(int64_t bands, int64_t bins, double sampleRate)
{
    const double highestMels = kneeMels + (std::log(highestHertz / kneeHertz) * melsPerLogarithm);
    const auto edge = [&](int64_t index) {
        return hertzOf(highestMels * static_cast<double>(index) / static_cast<double>(bands + 1));
    };
    std::vector<float> weights;
    for (int64_t band = 0; band < bands; ++band) {
        const double low = edge(band);
        const double peak = edge(band + 1);
        const double high = edge(band + 2);
        for (int64_t bin = 0; bin < bins; ++bin) {
            const double hertz =
                sampleRate / 2 * static_cast<double>(bin) / static_cast<double>(bins - 1);
            const double height =
                std::min((hertz - low) / (peak - low), (high - hertz) / (high - peak));
            weights.push_back(static_cast<float>(std::max(height, 0.0) * 2 / (high - low)));
        }
    }
    return Tensor::of(weights, {bands, bins});
}

} // namespace

Tensor logMelSpectrogram(std::vector<float> sound, const AudioPreprocessing& audio, int64_t bands,
                         int64_t frames)
{
    const auto [window, hop] = audio.logMel.value();
    sound.resize(frames * hop);
    const at::Tensor powers =
        at::stft(toAten(Tensor::of(sound)), window, hop, window, at::hann_window(window),
                 /*center=*/true, "reflect", /*normalized=*/false, /*onesided=*/true,
                 /*return_complex=*/true)
            .narrow(1, 0, frames)
            .abs()
            .square();
    const Tensor filters = melFilters(bands, powers.size(0), static_cast<double>(audio.sampleRate));
    const at::Tensor decades = toAten(filters).matmul(powers).clamp_min_(1e-10).log10_();
    return fromAten(decades.maximum(decades.max().sub(decadesKept)).add_(4).div_(4).unsqueeze(0));
}

} // namespace bitpress
