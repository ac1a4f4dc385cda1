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
    return join(names, " ");
}

std::vector<int64_t> realTokenIds(const Batch& batch, const Signature& signature)
{
    const Tensor ids = batch.inputs[*signature.inputNamed("input_ids")].rows(0, 1).as(DType::Int64);
    std::vector<int64_t> real;
    for (size_t i = 0; i < ids.values<int64_t>().size(); ++i) {
        if (batch.groundTruth.realTokens.empty() || batch.groundTruth.realTokens[i]) {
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
        if (!view.text.empty() && !alwaysDecode) {
            continue;
        }
        if (inputSpec.takesText() && !inputSpec.sidecars.tokenizer.empty()) {
            if (!tokenizer) {
                tokenizer.emplace(inputSpec.sidecars);
            }
            view.tokens = tokenizer->tokenTexts(realTokenIds(batch, signature), job);
        } else if (takesOneImage(signature)) {
            view.image =
                pictureOf(batch.inputs[0],
                          inputSpec.card.preprocessing.value_or(stretching(batch.inputs[0])));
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
