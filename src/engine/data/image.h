#pragma once

#include "engine/core/tensor.h"
#include "engine/formats/model_card.h"

#include <filesystem>

namespace bitpress {

// An image is a contiguous uint8 tensor of shape [height, width, channels].

/// Whether the name ends as a JPEG, PNG, WebP, TIFF, BMP or Netpbm file's does.
bool hasImageEnding(const std::filesystem::path& path);

/// Decodes by content, to RGB, as Pillow's `convert("RGB")` does: alpha is dropped, and colour
/// profiles are ignored. The image is turned upright by its orientation tag. Of 16-bit values the
/// top 8 of `bits` are kept; without it, an image that leaves the top bits empty is refused.
Tensor decodeImage(const std::filesystem::path& path, std::optional<int64_t> bits = {});

Tensor resizeImage(const Tensor& image, ImageSize size, ImagePreprocessing::Interpolation filter,
                   ImagePreprocessing::Resampler resampler);

/// The model's input, float32 [1, channels, height, width], from an RGB image.
/// `channels` is 3, or 1 for greyscale.
Tensor preprocessImage(const Tensor& image, const ImagePreprocessing& steps, int64_t channels);

/// Before the crop.
ImageSize resizedSize(const Tensor& image, const ImagePreprocessing& steps);

} // namespace bitpress
