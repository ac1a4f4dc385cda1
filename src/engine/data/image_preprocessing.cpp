#include "engine/data/image.h"

#include <algorithm>
#include <cmath>

namespace bitpress {
namespace {

/// The grey of a letterbox's margins, as YOLO has it.
constexpr uint8_t marginLevel = 114;

ImageSize sizeOfImage(const Tensor& image)
{
    return {image.shape()[0], image.shape()[1]};
}

/// ITU-R 601 luma in 16-bit fixed point, as Pillow's `convert("L")`.
Tensor greyscale(const Tensor& image)
{
    Tensor grey(DType::UInt8, {image.shape()[0], image.shape()[1], 1});
    const uint8_t* rgb = image.values<uint8_t>().data();
    for (uint8_t& value : grey.values<uint8_t>()) {
        value = static_cast<uint8_t>(
            ((rgb[0] * 19595) + (rgb[1] * 38470) + (rgb[2] * 7471) + 0x8000) >> 16);
        rgb += 3;
    }
    return grey;
}

/// The centre crop's offset; negative if the crop exceeds the image, which is padded with black.
int64_t cropStart(int64_t length, int64_t crop, bool roundsDown)
{
    const int64_t margin = length - crop;
    return margin < 0 || roundsDown ? margin / 2 : std::llrint(static_cast<double>(margin) / 2);
}

} // namespace

ImageSize resizedSize(const Tensor& image, const ImagePreprocessing& steps)
{
    const ImageSize size = sizeOfImage(image);
    const auto height = static_cast<double>(size.height);
    const auto width = static_cast<double>(size.width);
    if (steps.letterbox) {
        const double factor = std::min(static_cast<double>(steps.letterbox->height) / height,
                                       static_cast<double>(steps.letterbox->width) / width);
        return {std::max<int64_t>(std::llrint(height * factor), 1),
                std::max<int64_t>(std::llrint(width * factor), 1)};
    }
    if (!steps.shortSide && !steps.longSide) {
        return steps.resize.value_or(size);
    }
    const int64_t shorter = std::min(size.height, size.width);
    const int64_t longer = std::max(size.height, size.width);
    const int64_t wanted = steps.shortSide.value_or(shorter);
    if (steps.longSide && longer * wanted > shorter * *steps.longSide) {
        // Rounded as by transformers, whose longer side can fall short of the limit by one.
        const double exact =
            static_cast<double>(*steps.longSide * shorter) / static_cast<double>(longer);
        const int64_t across = std::max<int64_t>(std::llrint(exact), 1);
        const int64_t along = across == shorter
                                  ? longer
                                  : static_cast<int64_t>(exact * static_cast<double>(longer) /
                                                         static_cast<double>(shorter));
        return size.height <= size.width ? ImageSize{across, along} : ImageSize{along, across};
    }
    return {size.height * wanted / shorter, size.width * wanted / shorter};
}

PhotoFrame frameOf(const Tensor& image, const ImagePreprocessing& steps)
{
    const ImageSize photo = sizeOfImage(image);
    const ImageSize size = resizedSize(image, steps);
    const ImageSize input = steps.crop.value_or(steps.letterbox.value_or(size));
    return {photo,
            input,
            static_cast<double>(size.width) / static_cast<double>(photo.width),
            static_cast<double>(size.height) / static_cast<double>(photo.height),
            static_cast<double>(-cropStart(size.width, input.width, steps.cropRoundsDown)),
            static_cast<double>(-cropStart(size.height, input.height, steps.cropRoundsDown))};
}

Tensor preprocessImage(const Tensor& image, const ImagePreprocessing& steps, int64_t channels)
{
    Tensor pixels = channels == 1 ? greyscale(image) : image;
    const ImageSize size = resizedSize(pixels, steps);
    if (size != sizeOfImage(pixels)) {
        pixels = resizeImage(pixels, size, steps.interpolation, steps.resampler);
    }
    const ImageSize crop = steps.crop.value_or(steps.letterbox.value_or(size));
    const uint8_t outside = steps.letterbox ? marginLevel : 0;
    const int64_t top = cropStart(size.height, crop.height, steps.cropRoundsDown);
    const int64_t left = cropStart(size.width, crop.width, steps.cropRoundsDown);

    Tensor input(DType::Float32, {1, channels, crop.height, crop.width});
    const uint8_t* source = pixels.values<uint8_t>().data();
    float* target = input.values<float>().data();
    for (int64_t channel = 0; channel < channels; ++channel) {
        const auto mean = static_cast<float>(steps.mean.at(channel % steps.mean.size()));
        const auto deviation =
            static_cast<float>(steps.deviation.at(channel % steps.deviation.size()));
        std::vector<float> levels(256);
        for (int level = 0; level < 256; ++level) {
            levels[level] = (static_cast<float>(level * steps.scale) - mean) / deviation;
        }
        const int64_t stored = steps.bgr ? channels - 1 - channel : channel;
        for (int64_t y = top; y < top + crop.height; ++y) {
            for (int64_t x = left; x < left + crop.width; ++x) {
                const bool inside = y >= 0 && y < size.height && x >= 0 && x < size.width;
                *target++ =
                    levels[inside ? source[(((y * size.width) + x) * channels) + stored] : outside];
            }
        }
    }
    return input;
}

} // namespace bitpress
