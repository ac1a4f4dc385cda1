#pragma once

#include "engine/core/tensor.h"
#include "engine/metrics/annotation.h"

#include <filesystem>

namespace bitpress {

// An image is a contiguous uint8 tensor of shape [height, width, channels].

/// Whether the name ends as a JPEG, PNG, WebP, TIFF, BMP or Netpbm file's does.
bool hasImageEnding(const std::filesystem::path& path);

/// Decodes to RGB like Pillow's `convert("RGB")`, ignoring alpha and colour profiles, and applies
/// the orientation tag. 16-bit values keep the top 8 of their `bits` significant bits; without
/// `bits`, an image that does not use its top two bits is rejected as ambiguous.
Tensor decodeImage(const std::filesystem::path& path, std::optional<int64_t> bits = {});

/// Each pixel's value, int32 [height, width]: its grey level, or its index in a PNG's palette.
Tensor decodeMask(const std::filesystem::path& path);

Tensor resizeImage(const Tensor& image, ImageSize size, ImagePreprocessing::Interpolation filter,
                   ImagePreprocessing::Resampler resampler);

/// The model's input, float32 [1, channels, height, width], from an RGB image.
/// `channels` is 3, or 1 for greyscale.
Tensor preprocessImage(const Tensor& image, const ImagePreprocessing& steps, int64_t channels);

/// Where `preprocessImage` puts the image.
PhotoFrame frameOf(const Tensor& image, const ImagePreprocessing& steps);

/// The image's size after the resize step and before the crop.
ImageSize resizedSize(const Tensor& image, const ImagePreprocessing& steps);

} // namespace bitpress
