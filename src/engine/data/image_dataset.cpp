#include "engine/data/image_dataset.h"

#include "engine/core/digest.h"
#include "engine/core/error.h"
#include "engine/core/limits.h"
#include "engine/data/image.h"
#include "engine/data/sources.h"

namespace bitpress {

ImagePreprocessing stepsOf(UsualPreprocessing usual, const Signature& signature)
{
    const InputPort& port = signature.inputs.at(0);
    const auto side = [&](size_t axis) {
        const int64_t wanted =
            signature.exampleShapes.empty() ? 224 : signature.exampleShapes[0].at(axis);
        return std::clamp(wanted, port.axes[axis].min, port.axes[axis].max);
    };
    ImagePreprocessing steps;
    steps.resize = {side(2), side(3)};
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
    return signature.inputs.size() == 1 && axes.size() == 4 && axes[1].isFixed() &&
           (axes[1].min == 1 || axes[1].min == 3);
}

const InputPort& requireImageInput(const Signature& signature)
{
    if (!takesOneImage(signature)) {
        throw inputError(msg("The model does not take images: its inputs are %1.")
                             .with(describeInputs(signature)),
                         msg("Give the samples as an .npz file with an array for each input."));
    }
    return signature.inputs[0];
}

ImageDataset::ImageDataset(std::vector<fs::path> files, std::vector<int64_t> labels,
                           const InputSpec& inputSpec)
    : m_files(std::move(files)), m_labels(std::move(labels)),
      m_port(requireImageInput(inputSpec.signature)), m_bits(inputSpec.settings.imageBits)
{
    const ModelCard& card = inputSpec.card;
    if (!card.preprocessingObstacle.empty()) {
        throw inputError(msg("Bitpress cannot reproduce this model's image preprocessing: %1.")
                             .with(card.preprocessingObstacle),
                         msg("Preprocess the images in Python and give them as an .npz file, or "
                             "set the preprocessing yourself."));
    }
    if (!card.preprocessing) {
        throw inputError(msg("The model does not say how its images are prepared."),
                         msg("Choose imagenet, plain for pixels from 0 to 1, or the steps of your "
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
    return {input.as(m_port.dtype)};
}

std::vector<int64_t> ImageDataset::labelsOf(int64_t index) const
{
    return m_labels.empty() ? m_labels : std::vector{m_labels.at(index)};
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
