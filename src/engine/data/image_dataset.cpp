#include "engine/data/image_dataset.h"

#include "engine/core/digest.h"
#include "engine/core/error.h"
#include "engine/core/limits.h"
#include "engine/data/image.h"
#include "engine/data/sources.h"

#include <algorithm>

namespace bitpress {
namespace {

bool countsColours(const Axis& axis)
{
    return axis.isFixed() && (axis.min == 1 || axis.min == 3);
}

} // namespace

bool isChannelsLast(const InputPort& port)
{
    return port.axes.size() == 4 && !countsColours(port.axes[1]) && countsColours(port.axes[3]);
}

ImagePreprocessing stepsOf(UsualPreprocessing usual, const Signature& signature)
{
    const InputPort port = requireImageInput(signature);
    const size_t shift = isChannelsLast(signature.inputs[0]) ? 1 : 0;
    const auto side = [&](size_t axis) {
        const int64_t wanted =
            signature.exampleShapes.empty() ? 224 : signature.exampleShapes[0].at(axis - shift);
        return std::clamp(wanted, port.axes[axis].min, port.axes[axis].max);
    };
    ImagePreprocessing steps;
    steps.resize = {side(2), side(3)};
    if (usual == UsualPreprocessing::Yolo) {
        steps.letterbox = std::exchange(steps.resize, std::nullopt);
        steps.resampler = ImagePreprocessing::Resampler::OpenCv;
    }
    if (!isFloating(port.dtype)) {
        steps.scale = 1;
    } else if (usual == UsualPreprocessing::ImageNet && port.axes[1].min == 3) {
        steps.mean = {0.485, 0.456, 0.406};
        steps.deviation = {0.229, 0.224, 0.225};
        if (side(2) == side(3)) {
            steps.crop = std::exchange(steps.resize, std::nullopt);
            steps.shortSide = side(2) * 256 / 224;
        }
    }
    return steps;
}

bool takesOneImage(const Signature& signature)
{
    const std::vector<Axis>& axes = signature.inputs.at(0).axes;
    const bool isMasked = signature.inputs.size() == 2 && signature.inputNamed("pixel_mask") == 1 &&
                          signature.inputs[1].axes.size() == 3;
    return (signature.inputs.size() == 1 || isMasked) && axes.size() == 4 &&
           (countsColours(axes[1]) || countsColours(axes[3]));
}

InputPort requireImageInput(const Signature& signature)
{
    if (!takesOneImage(signature)) {
        throw inputError(msg("The model does not take images: its inputs are %1.")
                             .with(describeInputs(signature)),
                         msg("Give the samples as an .npz file with an array for each input."));
    }
    InputPort port = signature.inputs[0];
    if (isChannelsLast(port)) {
        std::rotate(port.axes.begin() + 1, port.axes.begin() + 3, port.axes.end());
    }
    return port;
}

void requirePhotoSize(const fs::path& file, ImageSize actual, ImageSize labelled,
                      const fs::path& labels)
{
    if (actual != labelled) {
        throw inputError(
            msg("%1 has %2 × %3 pixels, but its labels in %4 are for %5 × %6.")
                .with(file, actual.width, actual.height, labels, labelled.width, labelled.height),
            msg("Use the photos as they were labelled, neither resized nor turned."));
    }
}

ImageDataset::ImageDataset(std::vector<fs::path> files, Labels labels, const InputSpec& inputSpec,
                           Annotator annotate)
    : Dataset(std::move(labels)), m_files(std::move(files)), m_annotate(std::move(annotate)),
      m_port(requireImageInput(inputSpec.signature)),
      m_isChannelsLast(isChannelsLast(inputSpec.signature.inputs[0])),
      m_bits(inputSpec.settings.imageBits),
      m_hasFrames(inputSpec.task.annotation() != AnnotationKind::Values &&
                  inputSpec.task.annotation() != AnnotationKind::PairScore)
{
    if (inputSpec.signature.inputs.size() > 1) {
        m_maskType = inputSpec.signature.inputs[1].dtype;
    }
    const ModelCard& card = inputSpec.card;
    if (!card.preprocessingObstacle.empty()) {
        throw inputError(msg("Bitpress cannot reproduce this model's image preprocessing: %1.")
                             .with(card.preprocessingObstacle),
                         msg("Preprocess the images in Python and give them as an .npz file, or "
                             "set the preprocessing yourself."));
    }
    if (!card.preprocessing) {
        throw inputError(
            msg("The model does not say how its images are prepared."),
            msg("Choose imagenet, yolo, plain for pixels from 0 to 1, or the steps of your "
                "own training%s.")
                .pointingTo("preprocessing"));
    }
    m_steps = *card.preprocessing;
    for (const size_t count : {m_steps.mean.size(), m_steps.deviation.size()}) {
        if (count != 1 && std::cmp_not_equal(count, m_port.axes[1].min)) {
            throw inputError(msg("The preprocessing has %1 means or deviations for %2 channels.",
                                 "The preprocessing has %1 means or deviations for %2 channel.",
                                 m_port.axes[1].min)
                                 .with(count, m_port.axes[1].min),
                             msg("Give one value, or one for each channel."));
        }
    }
}

std::vector<Tensor> ImageDataset::load(int64_t index) const
{
    const fs::path& file = m_files.at(index);
    const Tensor image = decodeImage(file, m_bits);
    const auto [height, width] = resizedSize(image, m_steps); // a thin image can become huge
    requireWithin(Limit::Pixels, height * width, file.string());
    const Tensor input = preprocessImage(image, m_steps, m_port.axes[1].min);
    requireShapeFits(input.shape(), m_port, file.string());
    const Tensor pixels =
        (m_isChannelsLast ? input.permuted({0, 2, 3, 1}) : input).as(m_port.dtype);
    if (!m_maskType) {
        return {pixels};
    }
    const Tensor mask(DType::UInt8, {1, input.shape()[2], input.shape()[3]});
    std::ranges::fill(mask.values<uint8_t>(), 1);
    return {pixels, mask.as(*m_maskType)};
}

Annotation ImageDataset::annotationOf(int64_t index) const
{
    Annotation annotation = Dataset::annotationOf(index);
    if (m_hasFrames) {
        annotation.frame = frameOf(decodeImage(m_files.at(index), m_bits), m_steps);
    }
    if (m_annotate) {
        annotation.isLabelled = true;
        m_annotate(index, annotation);
    }
    return annotation;
}

bool ImageDataset::variesInSize() const
{
    return !m_steps.fixesSize() && !(m_port.axes[2].isFixed() && m_port.axes[3].isFixed());
}

std::string ImageDataset::digestOf(int64_t index) const
{
    return sha256OfFile(m_files.at(index));
}

std::string ImageDataset::nameOf(int64_t index) const
{
    return fs::weakly_canonical(m_files.at(index)).string();
}

} // namespace bitpress
