#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/core/limits.h"
#include "engine/data/image.h"
#include "engine/data/image_decoders.h"
#include "engine/formats/damage.h"

#include <libexif/exif-data.h>
#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>
#include <webp/demux.h>

#include <algorithm>
#include <set>

namespace bitpress {
namespace {

// Caps progressive scans: each can be a few bytes yet cost a full pass. Cameras write about ten.
constexpr int mostJpegScans = 500;

struct Oversized : std::exception {};

const unsigned char* bytesOf(std::string_view content)
{
    return reinterpret_cast<const unsigned char*>(content.data());
}

/// Reads the orientation tag from a whole JPEG file, or from Exif data with its "Exif" header.
int orientationIn(std::string_view block)
{
    const std::unique_ptr<ExifData, void (*)(ExifData*)> exif(
        exif_data_new_from_data(bytesOf(block), static_cast<unsigned>(block.size())),
        &exif_data_unref);
    const ExifEntry* entry =
        exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    return entry != nullptr && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2
               ? exif_get_short(entry->data, exif_data_get_byte_order(exif.get()))
               : 1;
}

/// The same for a PNG or WebP Exif chunk, which usually lacks the "Exif" header.
int orientationInChunk(const unsigned char* data, size_t size)
{
    const std::string heading("Exif\0\0", 6);
    const std::string chunk(data, data + size);
    return orientationIn(chunk.starts_with(heading) ? chunk : heading + chunk);
}

Tensor upright(const Tensor& stored, int orientation)
{
    if (orientation < 2 || orientation > 8) {
        return stored;
    }
    const int64_t height = stored.shape()[0];
    const int64_t width = stored.shape()[1];
    const bool mirrorsRows =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const bool mirrorsColumns = orientation == 2 || orientation == 3 || orientation >= 7;
    const Tensor mirrored = blankImage(height, width, 3);
    const std::span<uint8_t> from = stored.values<uint8_t>();
    uint8_t* to = mirrored.values<uint8_t>().data();
    for (int64_t y = 0; y < height; ++y) {
        const int64_t row = (mirrorsRows ? height - 1 - y : y) * width;
        for (int64_t x = 0; x < width; ++x) {
            to = std::copy_n(&from[3 * (row + (mirrorsColumns ? width - 1 - x : x))], 3, to);
        }
    }
    return orientation >= 5 ? mirrored.permuted({1, 0, 2}).contiguous() : mirrored;
}

Tensor inEightBits(const Tensor& pixels, std::optional<int64_t> bits, const fs::path& path)
{
    if (pixels.dtype() == DType::UInt8) {
        return pixels;
    }
    // Cameras with 10, 12 or 14 bits store values unshifted, and the file omits the true depth.
    const int32_t brightest = std::ranges::max(pixels.values<int32_t>());
    if (bits ? brightest >> *bits != 0 : brightest > 0 && brightest < 1 << 14) {
        throw inputError(
            (bits ? msg("The 16-bit image %1 has values up to %2, which take more bits than given.")
                  : msg("The 16-bit image %1 has values only up to %2, so it is either very dark "
                        "or from a camera with fewer bits."))
                .with(path, brightest),
            msg("Say how many bits make white, such as 12 or 16%s.").pointingTo("image-bits"));
    }
    for (int32_t& value : pixels.values<int32_t>()) {
        value >>= bits.value_or(16) - 8;
    }
    return pixels.as(DType::UInt8);
}

/// Converts CMYK to RGB. JPEG stores CMYK inverted, so each colour is its channel times K / 255.
Tensor rgbFromInks(const Tensor& inks)
{
    Tensor image = blankImage(inks.shape()[0], inks.shape()[1], 3);
    const std::span<uint8_t> from = inks.values<uint8_t>();
    const std::span<uint8_t> to = image.values<uint8_t>();
    for (size_t i = 0; i < to.size(); ++i) {
        const size_t pixel = i / 3 * 4;
        to[i] = static_cast<uint8_t>(((from[pixel + (i % 3)] * from[pixel + 3]) + 127) / 255);
    }
    return image;
}

Tensor decodeJpeg(std::string_view content)
{
    const std::unique_ptr<void, void (*)(tjhandle)> decoder(tj3Init(TJINIT_DECOMPRESS),
                                                            &tj3Destroy);
    const auto check = [&](int status) {
        // Pillow decodes despite warnings, such as stray bytes, but not a file that is cut short.
        const std::string reason = status == 0 ? "" : tj3GetErrorStr(decoder.get());
        if (status != 0 &&
            (tj3GetErrorCode(decoder.get()) == TJERR_FATAL || reason.starts_with("Premature"))) {
            throw Undecodable(reason);
        }
    };
    check(tj3Set(decoder.get(), TJPARAM_SCANLIMIT, mostJpegScans));
    check(tj3DecompressHeader(decoder.get(), bytesOf(content), content.size()));
    const int colours = tj3Get(decoder.get(), TJPARAM_COLORSPACE);
    const bool inks = colours == TJCS_CMYK || colours == TJCS_YCCK;
    const Tensor image = blankImage(tj3Get(decoder.get(), TJPARAM_JPEGHEIGHT),
                                    tj3Get(decoder.get(), TJPARAM_JPEGWIDTH), inks ? 4 : 3);
    check(tj3Decompress8(decoder.get(), bytesOf(content), content.size(),
                         image.values<uint8_t>().data(), 0, inks ? TJPF_CMYK : TJPF_RGB));
    return inks ? rgbFromInks(image) : image;
}

/// libpng's simplified interface would apply gamma and blend the alpha, which Pillow does not.
class PngDecoder {
public:
    explicit PngDecoder(std::string_view content) : m_rest(content)
    {
        png_set_read_fn(m_png, &m_rest, [](png_structp png, png_bytep to, size_t size) {
            auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
            if (rest.size() < size) {
                png_error(png, "the file ends too early");
            }
            rest.remove_prefix(rest.copy(reinterpret_cast<char*>(to), size));
        });
    }

    ~PngDecoder() { png_destroy_read_struct(&m_png, &m_info, nullptr); }
    PngDecoder(const PngDecoder&) = delete;
    PngDecoder& operator=(const PngDecoder&) = delete;

    /// With `keepsIndices`, a palette is replaced by one in which each index is its own grey level.
    StoredImage decode(bool keepsIndices)
    {
        png_read_info(m_png, m_info);
        if (keepsIndices && png_get_color_type(m_png, m_info) == PNG_COLOR_TYPE_PALETTE) {
            std::vector<png_color> greys;
            while (greys.size() < 1U << png_get_bit_depth(m_png, m_info)) {
                const auto level = static_cast<png_byte>(greys.size());
                greys.push_back({level, level, level});
            }
            png_set_PLTE(m_png, m_info, greys.data(), static_cast<int>(greys.size()));
        }
        png_set_expand(m_png);
        png_set_strip_alpha(m_png);
        png_set_gray_to_rgb(m_png);
        png_set_interlace_handling(m_png);
        png_read_update_info(m_png, m_info);
        const int64_t height = png_get_image_height(m_png, m_info);
        const int64_t width = png_get_image_width(m_png, m_info);
        const bool isDeep = png_get_bit_depth(m_png, m_info) == 16;
        const Tensor bytes = blankImage(height, width, isDeep ? 6 : 3);
        const std::span<uint8_t> from = bytes.values<uint8_t>();
        std::vector<png_bytep> rows(height);
        for (int64_t row = 0; row < height; ++row) {
            rows[row] = from.data() + (row * bytes.strides()[0]);
        }
        png_read_image(m_png, rows.data());

        StoredImage image{isDeep ? blankImage(height, width, 3, DType::Int32) : bytes};
        const std::span<int32_t> to =
            isDeep ? image.pixels.values<int32_t>() : std::span<int32_t>();
        for (size_t i = 0; i < to.size(); ++i) {
            to[i] = (from[2 * i] << 8) | from[(2 * i) + 1];
        }
        png_bytep exif = nullptr;
        if (png_uint_32 size = 0; png_get_eXIf_1(m_png, m_info, &size, &exif) != 0) {
            image.orientation = orientationInChunk(exif, size);
        }
        return image;
    }

private:
    std::string_view m_rest;
    png_structp m_png = png_create_read_struct(
        PNG_LIBPNG_VER_STRING, nullptr,
        [](png_structp, png_const_charp reason) { throw Undecodable(reason); },
        [](png_structp, png_const_charp) {});
    png_infop m_info = png_create_info_struct(m_png);
};

int orientationOfWebp(std::string_view content)
{
    const WebPData data{bytesOf(content), content.size()};
    const std::unique_ptr<WebPDemuxer, void (*)(WebPDemuxer*)> file(WebPDemux(&data),
                                                                    &WebPDemuxDelete);
    WebPChunkIterator found{};
    return file && WebPDemuxGetChunk(file.get(), "EXIF", 1, &found) != 0
               ? orientationInChunk(found.chunk.bytes, found.chunk.size)
               : 1;
}

Tensor decodeWebp(std::string_view content)
{
    int width = 0;
    int height = 0;
    if (WebPGetInfo(bytesOf(content), content.size(), &width, &height) != 0) {
        Tensor image = blankImage(height, width, 3);
        if (WebPDecodeRGBInto(bytesOf(content), content.size(), image.values<uint8_t>().data(),
                              image.byteSize(), width * 3) != nullptr) {
            return image;
        }
    }
    throw Undecodable("the WebP data is damaged or animated");
}

StoredImage decodeContent(const std::string& content, const fs::path& path, bool isMask)
{
    if (content.starts_with("\xFF\xD8")) {
        return {decodeJpeg(content), orientationIn(content)};
    }
    if (content.starts_with("\x89PNG")) {
        return PngDecoder(content).decode(isMask);
    }
    if (content.starts_with("RIFF")) {
        return {decodeWebp(content), orientationOfWebp(content)};
    }
    if (content.starts_with("II") || content.starts_with("MM")) {
        return decodeTiff(path);
    }
    if (content.starts_with("BM")) {
        return {decodeBmp(content)};
    }
    if (content.starts_with("P5") || content.starts_with("P6")) {
        return {decodeNetpbm(content)};
    }
    rejectPlaceholderFile(path, content);
    throw inputError(msg("%1 is not a JPEG, PNG, WebP, TIFF, BMP or Netpbm image.").with(path),
                     msg("Replace the file, or remove it from the samples."));
}

StoredImage decodeFile(const fs::path& path, bool isMask)
{
    try {
        return decodeContent(readFile(path), path, isMask);
    } catch (const Oversized&) {
        throw beyond(Limit::Pixels, path.string());
    } catch (const Undecodable& reason) {
        throw inputError(msg("The image %1 cannot be decoded: %2.").with(path, reason.what()),
                         msg("Replace the file, or remove it from the samples."));
    }
}

} // namespace

Tensor blankImage(int64_t height, int64_t width, int64_t channels, DType dtype)
{
    constexpr int64_t longestSide = std::numeric_limits<int32_t>::max();
    if (std::min(height, width) <= 0 || std::max(height, width) > longestSide) {
        throw Undecodable("its size is " + formatShape({height, width}));
    }
    if (isBeyond(Limit::Pixels, height * width)) {
        throw Oversized();
    }
    return {dtype, {height, width, channels}};
}

bool hasImageEnding(const fs::path& path)
{
    static const std::set<std::string> endings{".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp",
                                               ".tif", ".tiff", ".bmp", ".ppm",  ".pgm"};
    return endings.contains(extensionOf(path));
}

Tensor decodeImage(const fs::path& path, std::optional<int64_t> bits)
{
    const auto [pixels, orientation] = decodeFile(path, false);
    return upright(inEightBits(pixels, bits, path), orientation);
}

Tensor decodeMask(const fs::path& path)
{
    const Tensor pixels = decodeFile(path, true).pixels.as(DType::Int32);
    const std::span<const int32_t> colours = pixels.values<int32_t>();
    Tensor mask(DType::Int32, {pixels.shape()[0], pixels.shape()[1]});
    size_t at = 0;
    for (int32_t& value : mask.values<int32_t>()) {
        value = colours[at];
        if (value != colours[at + 1] || value != colours[at + 2]) {
            throw inputError(
                msg("The mask %1 has colours, and no palette that numbers them.").with(path),
                msg("Save it as a PNG whose grey levels are the classes."));
        }
        at += 3;
    }
    return mask;
}

} // namespace bitpress
