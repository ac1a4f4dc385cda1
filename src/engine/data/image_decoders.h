#pragma once

#include "engine/core/tensor.h"

#include <filesystem>
#include <stdexcept>

namespace bitpress {

/// Its text completes "The image cannot be decoded: …".
struct Undecodable : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A decoded image, before it is oriented and reduced to 8 bits.
struct StoredImage {
    /// [height, width, 3]: uint8, or int32 for 16-bit values.
    Tensor pixels;
    /// The Exif or TIFF orientation tag; 1 is upright.
    int orientation = 1;
};

/// Allocates a zeroed image. Throws if a side is not positive or the pixel limit is exceeded.
Tensor blankImage(int64_t height, int64_t width, int64_t channels, DType dtype = DType::UInt8);

StoredImage decodeTiff(const std::filesystem::path& path);
Tensor decodeBmp(std::string_view content);
/// The binary greyscale and colour forms, P5 and P6.
Tensor decodeNetpbm(std::string_view content);

} // namespace bitpress
