#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/core/limits.h"
#include "engine/data/image.h"
#include "engine/data/image_decoders.h"
#include "engine/formats/damage.h"

#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include <set>

namespace bitpress {
namespace {

// Cameras write about ten. Each scan costs a pass over the image, and can take a few bytes.
constexpr int mostJpegScans = 500;

struct Oversized : std::exception {};

const unsigned char* bytesOf(std::string_view content)
{
    return reinterpret_cast<const unsigned char*>(content.data());
}

/// JPEG stores inks inverted, so each colour is its channel scaled by the black one.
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

    Tensor decode()
    {
        png_read_info(m_png, m_info);
        png_set_expand(m_png);
        png_set_strip_16(m_png);
        png_set_strip_alpha(m_png);
        png_set_gray_to_rgb(m_png);
        png_set_interlace_handling(m_png);
        png_read_update_info(m_png, m_info);
        Tensor image =
            blankImage(png_get_image_height(m_png, m_info), png_get_image_width(m_png, m_info), 3);
        std::vector<png_bytep> rows(image.shape()[0]);
        for (int64_t row = 0; row < std::ssize(rows); ++row) {
            rows[row] = image.values<uint8_t>().data() + (row * image.strides()[0]);
        }
        png_read_image(m_png, rows.data());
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

} // namespace

Tensor blankImage(int64_t height, int64_t width, int64_t channels)
{
    constexpr int64_t longestSide = std::numeric_limits<int32_t>::max();
    if (std::min(height, width) <= 0 || std::max(height, width) > longestSide) {
        throw Undecodable("its size is " + formatShape({height, width}));
    }
    if (isBeyond(Limit::Pixels, height * width)) {
        throw Oversized();
    }
    return {DType::UInt8, {height, width, channels}};
}

bool hasImageEnding(const fs::path& path)
{
    static const std::set<std::string> endings{".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp",
                                               ".tif", ".tiff", ".bmp", ".ppm",  ".pgm"};
    return endings.contains(extensionOf(path));
}

Tensor decodeImage(const fs::path& path)
{
    const std::string content = readFile(path);
    try {
        if (content.starts_with("\xFF\xD8")) {
            return decodeJpeg(content);
        }
        if (content.starts_with("\x89PNG")) {
            return PngDecoder(content).decode();
        }
        if (content.starts_with("RIFF")) {
            return decodeWebp(content);
        }
        if (content.starts_with("II") || content.starts_with("MM")) {
            return decodeTiff(path);
        }
        if (content.starts_with("BM")) {
            return decodeBmp(content);
        }
        if (content.starts_with("P5") || content.starts_with("P6")) {
            return decodeNetpbm(content);
        }
    } catch (const Oversized&) {
        throw beyond(Limit::Pixels, path.string());
    } catch (const Undecodable& reason) {
        throw inputError(msg("The image %1 cannot be decoded: %2.").with(path, reason.what()),
                         msg("Replace the file, or remove it from the samples."));
    }
    refuseStandIn(path, content);
    throw inputError(msg("%1 is not a JPEG, PNG, WebP, TIFF, BMP or Netpbm image.").with(path),
                     msg("Replace the file, or remove it from the samples."));
}

} // namespace bitpress
