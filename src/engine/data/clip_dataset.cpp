#include "engine/data/clip_dataset.h"

#include "engine/core/digest.h"
#include "engine/core/text.h"
#include "engine/data/log_mel.h"
#include "engine/data/sound.h"
#include "engine/data/sources.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace bitpress {
namespace {

// In seconds. Attention takes memory by the square of the length, and convolutions need some input.
constexpr double longestWindow = 30;
constexpr double shortestWindow = 0.1;
/// The share of a window, at each inner end, that only gives context to the rest.
constexpr double contextShare = 0.1;
/// A window ends in the quietest stretch of this many seconds within its last third.
constexpr double pauseSeconds = 0.3;

const InputPort& requireSoundInput(const Signature& signature, bool isSpectrogram)
{
    const InputPort& port = signature.inputs.at(0);
    const std::vector<Axis>& axes = port.axes;
    const bool fits = isSpectrogram ? axes.size() == 3 && axes[1].isFixed() && axes[2].isFixed()
                                    : axes.size() == 2 || (axes.size() == 3 && axes[1].max == 1);
    if (signature.inputs.size() > 1 || !fits || !isFloating(port.dtype)) {
        throw inputError(msg("The model does not take a waveform alone: its inputs are %1.")
                             .with(describeInputs(signature)),
                         msg("Give the samples as an .npz file with an array for each input."));
    }
    return port;
}

void standardize(std::vector<float>& sound)
{
    const auto count = static_cast<double>(sound.size());
    const double mean = std::accumulate(sound.begin(), sound.end(), 0.0) / count;
    const double squares =
        std::transform_reduce(sound.begin(), sound.end(), 0.0, std::plus(),
                              [mean](double x) { return (x - mean) * (x - mean); });
    const double deviation = std::sqrt((squares / count) + 1e-7);
    for (float& value : sound) {
        value = static_cast<float>((value - mean) / deviation);
    }
}

} // namespace

ClipDataset::ClipDataset(std::vector<Clip> clips, Labels labels, const InputSpec& inputSpec,
                         const Job& job)
    : Dataset(std::move(labels)), m_clips(std::move(clips)),
      m_port(
          requireSoundInput(inputSpec.signature, inputSpec.card.audio.value().logMel.has_value())),
      m_steps(inputSpec.card.audio.value())
{
    const double least = secondsOf(m_port.axes.back().min);
    m_longest = std::clamp(longestWindow, least, secondsOf(m_port.axes.back().max));
    m_shortest = std::clamp(shortestWindow, least, m_longest);
    const bool isSplit = inputSpec.task.annotation() == AnnotationKind::Transcript;
    const double step = m_longest * (1 - (2 * contextShare));
    Stage stage(job, msg("Checking the clips"), std::ssize(m_clips));
    int64_t longOnes = 0;
    for (size_t clip = 0; clip < m_clips.size(); ++clip) {
        const double seconds = secondsOfClip(m_clips[clip].file);
        const double beyond = std::max(seconds - m_longest, 0.0);
        const bool atPauses = isSplit && m_steps.logMel;
        std::vector<double> starts =
            atPauses ? startsAtPauses(m_clips[clip].file, seconds, job) : std::vector{0.0};
        while (isSplit && !atPauses && starts.back() < beyond) {
            starts.push_back(static_cast<double>(starts.size()) * step);
        }
        for (Part part{std::ssize(m_windows), 0, std::ssize(starts)}; part.index < part.count;
             ++part.index) {
            const double from = starts[part.index];
            const bool meetsNext = atPauses && part.index + 1 < part.count;
            const double to = meetsNext ? starts[part.index + 1] : from + m_longest;
            m_windows.push_back({clip, from, std::min(to, seconds), part});
        }
        longOnes += beyond > 0 ? 1 : 0;
        stage.advance(1);
    }
    const Figure limit = formatSignificant(m_longest);
    if (longOnes > 0 && isSplit) {
        job.note(
            (m_steps.logMel
                 ? msg("Clips that are split at pauses into parts of up to %1 seconds: %2 of %3.")
                 : msg("Clips that are heard in overlapping windows of %1 seconds: %2 of %3."))
                .with(limit, longOnes, m_clips.size()));
    } else if (longOnes > 0) {
        job.warn(msg("Clips that are cut to %1 seconds: %2 of %3.")
                     .with(limit, longOnes, m_clips.size()));
    }
}

std::vector<double> ClipDataset::startsAtPauses(const fs::path& file, double seconds,
                                                const Job& job) const
{
    const auto rate = static_cast<double>(m_steps.sampleRate);
    std::vector<double> starts{0};
    while (starts.back() + m_longest < seconds) {
        job.checkStop();
        // On whole samples, as in the loading example.
        const double from = starts.back() + (std::floor(m_longest * rate * 2 / 3) / rate);
        std::vector<double> energies{0}; // summed up to each value
        for (const double value :
             readClip(file, from, starts.back() + m_longest, m_steps.sampleRate)) {
            energies.push_back(energies.back() + (value * value));
        }
        const size_t width =
            std::min(static_cast<size_t>(pauseSeconds * rate), energies.size() / 2);
        const size_t quietest =
            std::ranges::min(std::views::iota(size_t{0}, energies.size() - width), {},
                             [&](size_t at) { return energies[at + width] - energies[at]; });
        const size_t middle = quietest + (width / 2);
        starts.push_back(from + (static_cast<double>(middle) / rate));
    }
    return starts;
}

double ClipDataset::secondsOf(int64_t values) const
{
    const double hop = m_steps.logMel ? static_cast<double>(m_steps.logMel->hop) : 1;
    return static_cast<double>(values) * hop / static_cast<double>(m_steps.sampleRate);
}

std::vector<float> ClipDataset::soundOf(int64_t index) const
{
    const Window& window = m_windows.at(index);
    return readClip(clipOf(index).file, window.from, window.to, m_steps.sampleRate);
}

std::vector<Tensor> ClipDataset::load(int64_t index) const
{
    std::vector<float> sound = soundOf(index);
    if (m_steps.logMel) {
        return {logMelSpectrogram(sound, m_steps, m_port.axes[1].min, m_port.axes[2].min)};
    }
    if (m_steps.normalize) {
        standardize(sound);
    }
    const int64_t least = std::llround(m_shortest * static_cast<double>(m_steps.sampleRate));
    sound.resize(std::clamp<int64_t>(std::ssize(sound), least, m_port.axes.back().max));
    Shape shape(m_port.axes.size(), 1);
    shape.back() = std::ssize(sound);
    return {Tensor::of(sound, shape).as(m_port.dtype)};
}

Annotation ClipDataset::annotationOf(int64_t index) const
{
    const auto& [clip, from, to, part] = m_windows.at(index);
    Annotation annotation = Dataset::annotationOf(static_cast<int64_t>(clip));
    if (const std::optional<std::string>& transcript = m_clips[clip].transcript) {
        annotation.isLabelled = true;
        annotation.texts = {*transcript};
    }
    const double context = contextShare * m_longest / std::max(to - from, m_shortest);
    annotation.keptFrom = part.index > 0 ? context : 0;
    annotation.keptTo = part.index + 1 < part.count ? 1 - context : 1;
    return annotation;
}

int64_t ClipDataset::largest() const
{
    const auto lengthOf = [](const Window& window) { return window.to - window.from; };
    return std::ranges::max_element(m_windows, {}, lengthOf) - m_windows.begin();
}

std::string ClipDataset::nameOf(int64_t index) const
{
    const Window& window = m_windows.at(index);
    return fs::weakly_canonical(clipOf(index).file).string() +
           (window.part.count > 1 ? "#t=" + formatFixed(window.from, 1) : "");
}

size_t ClipDataset::contentKeyOf(int64_t index) const
{
    return std::hash<std::string_view>()(Tensor::of(soundOf(index)).extent().view());
}

std::string ClipDataset::digestOf(int64_t index) const
{
    return partOf(index).index == 0 ? sha256OfFile(clipOf(index).file) : Dataset::digestOf(index);
}

} // namespace bitpress
