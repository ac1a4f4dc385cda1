// TIFF, BMP and Netpbm, as scanners, microscopes and industrial cameras save them.

#include "engine/data/image_decoders.h"

#include <tiffio.h>

#include <algorithm>
#include <array>
#include <sstream>

namespace bitpress {
namespace {

uint32_t littleEndianAt(std::string_view content, size_t at, size_t size)
{
    if (at + size > content.size()) {
        throw Undecodable("the file ends too early");
    }
    uint32_t value = 0;
    std::memcpy(&value, content.data() + at, size);
    return value;
}

uint16_t fieldOf(TIFF* tiff, ttag_t tag)
{
    uint16_t value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

/// Reads a 16-bit TIFF by scanlines, since libtiff's RGBA interface keeps only the high bytes.
Tensor sixteenBitsOf(TIFF* tiff, const TIFFRGBAImage& facts)
{
    const bool isGrey = facts.photometric == PHOTOMETRIC_MINISBLACK;
    const size_t channels = facts.samplesperpixel;
    if (TIFFIsTiled(tiff) != 0 || facts.isContig == 0 ||
        fieldOf(tiff, TIFFTAG_SAMPLEFORMAT) != SAMPLEFORMAT_UINT ||
        !(isGrey || (facts.photometric == PHOTOMETRIC_RGB && channels >= 3))) {
        throw Undecodable("its 16-bit values are not unsigned grey or RGB ones in rows");
    }
    Tensor image = blankImage(facts.height, facts.width, 3, DType::Int32);
    std::vector<uint16_t> line(std::max<size_t>(TIFFScanlineSize(tiff), facts.width * channels));
    int32_t* to = image.values<int32_t>().data();
    for (uint32_t row = 0; row < facts.height; ++row) {
        if (TIFFReadScanline(tiff, line.data(), row, 0) < 0) {
            throw Undecodable("the TIFF data is damaged");
        }
        for (size_t i = 0; i < size_t{3} * facts.width; ++i) {
            *to++ = line[(i / 3 * channels) + (isGrey ? 0 : i % 3)];
        }
    }
    return image;
}

} // namespace

StoredImage decodeTiff(const std::filesystem::path& path)
{
    const auto silence = [](TIFF*, void*, const char*, const char*, va_list) { return 1; };
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(
        TIFFOpenOptionsAlloc(), &TIFFOpenOptionsFree);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), silence, nullptr);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), silence, nullptr);
    const std::unique_ptr<TIFF, void (*)(TIFF*)> tiff(TIFFOpenExt(path.c_str(), "r", options.get()),
                                                      &TIFFClose);
    std::array<char, 1024> reason{};
    TIFFRGBAImage reader{};
    if (!tiff || TIFFRGBAImageBegin(&reader, tiff.get(), 1, reason.data()) == 0) {
        throw Undecodable(tiff ? reason.data() : "the TIFF data is damaged");
    }
    const std::unique_ptr<TIFFRGBAImage, void (*)(TIFFRGBAImage*)> cleanUp(&reader,
                                                                           &TIFFRGBAImageEnd);
    if (reader.bitspersample == 16) {
        return {sixteenBitsOf(tiff.get(), reader), reader.orientation};
    }
    reader.req_orientation = reader.orientation; // libtiff cannot rotate, so we orient it later
    if (reader.UaToAa != nullptr) { // make libtiff's alpha premultiplication table a no-op
        for (size_t i = 0; i < size_t{256} * 256; ++i) {
            reader.UaToAa[i] = static_cast<uint8_t>(i);
        }
    }
    Tensor image = blankImage(reader.height, reader.width, 3);
    std::vector<uint32_t> pixels(image.count() / 3);
    if (TIFFRGBAImageGet(&reader, pixels.data(), reader.width, reader.height) == 0) {
        throw Undecodable("the TIFF data is damaged");
    }
    uint8_t* to = image.values<uint8_t>().data();
    for (const uint32_t pixel : pixels) {
        for (const uint32_t channel : {TIFFGetR(pixel), TIFFGetG(pixel), TIFFGetB(pixel)}) {
            *to++ = static_cast<uint8_t>(channel);
        }
    }
    return {image, reader.orientation};
}

Tensor decodeBmp(std::string_view content)
{
    const auto field = [&](size_t at, size_t size) { return littleEndianAt(content, at, size); };
    const size_t palette = 14 + size_t{field(14, 4)};
    const int64_t signedHeight = static_cast<int32_t>(field(22, 4)); // positive: bottom-up rows
    const size_t pixelSize = field(28, 2) / 8;
    const bool usualMasks = field(30, 4) == 3 && pixelSize == 4 && field(54, 4) == 0xFF0000;
    if (palette < 54 || (field(30, 4) != 0 && !usualMasks) || pixelSize == 0 || pixelSize == 2) {
        throw Undecodable("it is compressed, or has other than 8, 24 or 32 bits a pixel");
    }
    Tensor image = blankImage(std::abs(signedHeight), static_cast<int32_t>(field(18, 4)), 3);
    const int64_t height = image.shape()[0];
    const int64_t width = image.shape()[1];
    const size_t rowSize = ((width * pixelSize) + 3) / 4 * 4;
    const size_t start = field(10, 4);
    uint8_t* to = image.values<uint8_t>().data();
    for (int64_t y = 0; y < height; ++y) {
        const size_t row = start + ((signedHeight > 0 ? height - 1 - y : y) * rowSize);
        for (int64_t x = 0; x < width; ++x) {
            const size_t at = row + (x * pixelSize);
            const uint32_t colour =
                field(pixelSize == 1 ? palette + (size_t{4} * field(at, 1)) : at, 3);
            for (const int shift : {16, 8, 0}) {
                *to++ = static_cast<uint8_t>(colour >> shift);
            }
        }
    }
    return image;
}

Tensor decodeNetpbm(std::string_view content)
{
    std::istringstream header(std::string(content.substr(2, 4096)));
    std::array<int64_t, 3> numbers{}; // width, height, maximum value
    for (int64_t& number : numbers) {
        for (std::string comment; (header >> std::ws).peek() == '#';) {
            std::getline(header, comment);
        }
        header >> number;
    }
    const auto [width, height, white] = numbers;
    if (!header || white < 1 || white > 65535) {
        throw Undecodable("its header is damaged");
    }
    const Tensor image = blankImage(height, width, 3, DType::Int32);
    const size_t start = static_cast<size_t>(header.tellg()) + 3;
    const size_t valueSize = white > 255 ? 2 : 1;
    const int64_t ourWhite = white == 65535 ? white : 255; // 65535 may hide fewer real bits
    const std::span<int32_t> to = image.values<int32_t>();
    for (size_t i = 0; i < to.size(); ++i) {
        const size_t at = start + ((content[1] == '5' ? i / 3 : i) * valueSize);
        const uint32_t stored = littleEndianAt(content, at, valueSize);
        const int64_t value = valueSize == 2 ? ((stored & 0xFF) << 8) | (stored >> 8) : stored;
        to[i] = static_cast<int32_t>(((std::min(value, white) * ourWhite) + (white / 2)) / white);
    }
    return ourWhite == 255 ? image.as(DType::UInt8) : image;
}

} // namespace bitpress
