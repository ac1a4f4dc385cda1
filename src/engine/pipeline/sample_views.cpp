#include "engine/pipeline/sample_views.h"

#include "engine/core/text.h"
#include "engine/data/image_dataset.h"
#include "engine/data/tokenizer.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace bitpress {
namespace {

constexpr size_t valuesToShow = 8;

Tensor pictureOf(const Tensor& input, const ImagePreprocessing& steps)
{
    const Tensor floats = input.rows(0, 1).as(DType::Float32);
    const int64_t channels = input.shape()[1];
    const int64_t pixels = input.shape()[2] * input.shape()[3];
    Tensor image(DType::UInt8, {input.shape()[2], input.shape()[3], 3});
    const std::span<uint8_t> to = image.values<uint8_t>();
    for (int64_t colour = 0; colour < 3; ++colour) {
        const int64_t channel = (steps.bgr ? 2 - colour : colour) % channels;
        const double mean = steps.mean[channel % steps.mean.size()];
        const double deviation = steps.deviation[channel % steps.deviation.size()];
        const std::span<float> from = floats.values<float>().subspan(channel * pixels, pixels);
        for (int64_t pixel = 0; pixel < pixels; ++pixel) {
            const double level = ((from[pixel] * deviation) + mean) / steps.scale;
            to[(pixel * 3) + colour] =
                static_cast<uint8_t>(std::clamp(std::round(level), 0.0, 255.0));
        }
    }
    return image;
}

/// For arrays with unknown preprocessing: maps the lowest value to black and the highest to white.
ImagePreprocessing stretching(const Tensor& input)
{
    const Tensor floats = input.as(DType::Float32);
    const auto [low, high] = std::ranges::minmax(floats.values<float>());
    return {.scale = std::max(high - low, 1e-9F) / 255.0, .mean = {-low}};
}

/// The first frame of a policy's first camera input, which is [batch, time, channels, H, W].
std::optional<Tensor> firstFrameOf(const Batch& batch, const Signature& signature)
{
    for (size_t i = 0; i < signature.inputs.size(); ++i) {
        const Shape& shape = batch.inputs[i].shape();
        if (shape.size() == 5 && (shape[2] == 1 || shape[2] == 3)) {
            const Tensor frames =
                batch.inputs[i].reshaped({shape[0] * shape[1], shape[2], shape[3], shape[4]});
            return pictureOf(frames, stretching(frames.rows(0, 1)));
        }
    }
    return std::nullopt;
}

std::string describeValues(const Batch& batch, const Signature& signature)
{
    std::vector<std::string> lines;
    for (size_t i = 0; i < signature.inputs.size(); ++i) {
        const InputPort& port = signature.inputs[i];
        const Tensor floats =
            (port.batched ? batch.inputs[i].rows(0, 1) : batch.inputs[i]).as(DType::Float32);
        const std::span<float> values = floats.values<float>();
        std::vector<std::string> first;
        for (const float value : values.first(std::min(valuesToShow, values.size()))) {
            first.push_back(std::format("{:.4g}", value));
        }
        lines.push_back(port.name + " " + formatShape(floats.shape()) + ": " + join(first) +
                        (values.size() > valuesToShow ? ", …" : ""));
    }
    return join(lines, "\n");
}

std::string labelOf(const Batch& batch, const TaskSpec& task)
{
    std::vector<std::string> names;
    for (const int64_t label : batch.groundTruth.labels) {
        if (label != ignoredLabel && !task.kind->info().predictsNextToken) {
            names.push_back(task.className(label));
        }
    }
    if (batch.groundTruth.annotations.empty()) {
        return join(names, " ");
    }
    const Annotation& annotation = batch.groundTruth.annotations[0];
    names = annotation.texts;
    for (const double value : annotation.values) {
        names.push_back(std::format("{:.6g}", value));
    }
    std::set<int64_t> categories;
    std::ranges::transform(annotation.boxes, std::inserter(categories, categories.end()),
                           &Box::category);
    if (annotation.mask.count() > 0) {
        categories.insert(annotation.mask.values<int32_t>().begin(),
                          annotation.mask.values<int32_t>().end());
        categories.erase(ignoredPixel);
    }
    for (const int64_t category : categories) {
        names.push_back(task.className(category));
    }
    return joinSome(names, valuesToShow);
}

void addAnnotation(SampleView& view, const Annotation& annotation, const TaskSpec& task)
{
    view.annotation = annotation;
    for (const Box& box : annotation.boxes) {
        view.boxes.push_back({box, task.className(box.category)});
    }
    if (annotation.mask.count() == 0) {
        return;
    }
    const ImageSize whole = annotation.frame.photo;
    const auto [height, width] = annotation.frame.shrunkTo(shownMaskSide).photo;
    view.annotation.mask = Tensor(DType::Int32, {height, width});
    const std::span<const int32_t> from = annotation.mask.values<int32_t>();
    const std::span<int32_t> to = view.annotation.mask.values<int32_t>();
    for (int64_t i = 0; i < std::ssize(to); ++i) {
        to[i] = from[(i / width * whole.height / height * whole.width) +
                     (i % width * whole.width / width)];
    }
}

void addWaveform(SampleView& view, const Tensor& input, const AudioPreprocessing& audio)
{
    constexpr size_t mostStretches = 600;
    const Tensor floats = floatsOfSample(input, 0);
    const std::span<const float> sound = floats.values<float>();
    const size_t stretches = std::min(mostStretches, sound.size());
    for (size_t i = 0; i < stretches; ++i) {
        const size_t start = sound.size() * i / stretches;
        const auto [low, high] =
            std::ranges::minmax(sound.subspan(start, (sound.size() * (i + 1) / stretches) - start));
        view.waveform.emplace_back(low, high);
    }
    view.seconds = static_cast<double>(sound.size()) / static_cast<double>(audio.sampleRate);
}

std::vector<int64_t> realTokenIds(const Batch& batch, const Signature& signature)
{
    const Tensor ids = batch.inputs[*signature.inputNamed("input_ids")].rows(0, 1).as(DType::Int64);
    const bool isMasked = !batch.groundTruth.realTokens.empty() && !signature.isEncoderDecoder();
    std::vector<int64_t> real;
    for (size_t i = 0; i < ids.values<int64_t>().size(); ++i) {
        if (!isMasked || batch.groundTruth.realTokens[i]) {
            real.push_back(ids.values<int64_t>()[i]);
        }
    }
    return real;
}

} // namespace

std::vector<SampleView> viewsOf(const Samples& samples, bool alwaysDecode, const Job& job)
{
    const InputSpec& inputSpec = samples.inputSpec();
    const Signature& signature = inputSpec.signature;
    std::optional<Tokenizer> tokenizer;
    std::vector<SampleView> views;
    for (int64_t i = 0; i < samples.size(); ++i) {
        const Batch batch = samples.slice(i, 1).singleCall(job);
        SampleView& view = views.emplace_back(samples.nameOf(i), labelOf(batch, inputSpec.task));
        view.text = samples.textOf(i);
        if (!batch.groundTruth.annotations.empty()) {
            addAnnotation(view, batch.groundTruth.annotations[0], inputSpec.task);
        }
        if (!view.text.empty() && !alwaysDecode) {
            continue;
        }
        if (inputSpec.takesText() && !inputSpec.sidecars.tokenizer.empty()) {
            if (!tokenizer) {
                tokenizer.emplace(inputSpec.sidecars);
            }
            view.tokens = tokenizer->tokenTexts(realTokenIds(batch, signature), job);
        } else if (inputSpec.takesSound()) {
            const std::vector<float> sound = samples.soundOf(i);
            addWaveform(view,
                        sound.empty() ? batch.inputs[0] : Tensor::of(sound, {1, std::ssize(sound)}),
                        inputSpec.card.audio.value());
        } else if (takesOneImage(signature)) {
            const Tensor& input = batch.inputs[0];
            view.image = pictureOf(
                isChannelsLast(signature.inputs[0]) ? input.permuted({0, 3, 1, 2}) : input,
                inputSpec.card.preprocessing.value_or(stretching(input)));
        } else {
            view.values = describeValues(batch, signature);
            view.image = firstFrameOf(batch, signature);
        }
    }
    return views;
}

DataView viewSamples(const SourceModel& sourceModel, const SampleChoice& choice,
                     const Recipe& recipe, int64_t count, const Job& outerJob)
{
    DataView view;
    const Job job = outerJob.recordingTo(view.notices);
    try {
        const SampleSets sets = openSamples(sourceModel, choice, recipe, job, &view.layout);
        view.calibrationCount = sets.calibration.size();
        view.evaluationCount = sets.evaluation.size();
        view.samples = viewsOf(sets.calibration.slice(0, count), true, job);
    } catch (...) {
        job.checkStop();
        view.error = Error::from(std::current_exception());
    }
    return view;
}

std::optional<ImagePreprocessing> ownPreprocessing(const SourceModel& sourceModel)
{
    if (!takesOneImage(sourceModel.signature)) {
        return std::nullopt;
    }
    return sourceModel.checkpoint.card.preprocessing.value_or(
        stepsOf(UsualPreprocessing::ImageNet, sourceModel.signature));
}

} // namespace bitpress
