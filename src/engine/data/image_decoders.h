#pragma once

#include "engine/core/tensor.h"

#include <filesystem>
#include <stdexcept>

namespace bitpress {

/// Its text completes "The image cannot be decoded: …".
struct Undecodable : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// An image as its file has it.
struct StoredImage {
    /// [height, width, 3]: uint8, or int32 for 16-bit values.
    Tensor pixels;
    /// As Exif and TIFF count; 1 is upright.
    int orientation = 1;
};

/// Throws for a size that no real image has.
Tensor blankImage(int64_t height, int64_t width, int64_t channels, DType dtype = DType::UInt8);

StoredImage decodeTiff(const std::filesystem::path& path);
Tensor decodeBmp(std::string_view content);
/// The binary greyscale and colour forms, P5 and P6.
Tensor decodeNetpbm(std::string_view content);

} // namespace bitpress
