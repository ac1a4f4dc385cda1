#include "engine/reports/sample_pictures.h"

#include "engine/core/text.h"
#include "engine/core/unicode.h"
#include "engine/data/image.h"
#include "engine/reports/escaping.h"

#include <png.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <ranges>

namespace bitpress {
namespace {

using Mark = MarkedText::Mark;
using Colour = std::array<uint8_t, 3>;

// In pixels.
constexpr int titleHeight = 24;
constexpr double tagHeight = 15;
constexpr double letterWidth = 7.2;
/// With more boxes than this, only those that differ are named.
constexpr size_t mostNamedBoxes = 12;
constexpr size_t mostLegendEntries = 16;

constexpr const char* sameColour = "#009E73";
constexpr const char* newColour = "#E69F00";
constexpr const char* missingColour = "#D55E00";
/// Mid grey, which reads on a light and on a dark page.
constexpr const char* captionColour = "#808080";

Colour colourOfClass(int32_t category)
{
    static constexpr std::array<Colour, 10> colours{{{86, 180, 233},
                                                     {0, 158, 115},
                                                     {240, 228, 66},
                                                     {204, 121, 167},
                                                     {0, 114, 178},
                                                     {230, 159, 0},
                                                     {140, 86, 200},
                                                     {160, 220, 100},
                                                     {120, 70, 30},
                                                     {255, 170, 160}}};
    return category == 0 ? Colour{30, 30, 30} : colours[(category - 1) % colours.size()];
}

/// The photo as the model saw it, at the size of the answers' masks, without a letterbox's margins.
Tensor photoOf(const SampleView& view)
{
    const PhotoFrame frame = view.annotation.frame.shrunkTo(shownMaskSide);
    const auto shrunk = [](int64_t side, double scale) {
        return std::max<int64_t>(std::llround(static_cast<double>(side) / scale), 1);
    };
    const ImageSize size{shrunk(frame.input.height, frame.scaleY),
                         shrunk(frame.input.width, frame.scaleX)};
    const Tensor input =
        resizeImage(view.image.value(), size, ImagePreprocessing::Interpolation::Bilinear,
                    ImagePreprocessing::Resampler::Pillow);
    const int64_t top = std::llround(frame.top / frame.scaleY);
    const int64_t left = std::llround(frame.left / frame.scaleX);
    Tensor photo(DType::UInt8, {frame.photo.height, frame.photo.width, 3});
    const std::span<const uint8_t> from = input.values<uint8_t>();
    const std::span<uint8_t> to = photo.values<uint8_t>();
    for (int64_t i = 0; i < std::ssize(to) / 3; ++i) {
        const int64_t y = top + (i / frame.photo.width);
        const int64_t x = left + (i % frame.photo.width);
        if (y >= 0 && y < size.height && x >= 0 && x < size.width) {
            std::copy_n(&from[((y * size.width) + x) * 3], 3, &to[i * 3]);
        }
    }
    return photo;
}

/// Tints each pixel by its class, and paints those that differ from `reference` red.
Tensor tinted(const Tensor& photo, const Tensor& mask, const Tensor& reference)
{
    constexpr Colour changed{255, 30, 30};
    Tensor result = photo.clone();
    const std::span<uint8_t> pixels = result.values<uint8_t>();
    const std::span<const int32_t> classes = mask.values<int32_t>();
    const std::span<const int32_t> before = reference.values<int32_t>();
    for (size_t i = 0; i < pixels.size(); ++i) {
        const int32_t category = classes[i / 3];
        if (category != before[i / 3]) {
            pixels[i] = changed[i % 3];
        } else if (category != ignoredPixel) {
            pixels[i] = static_cast<uint8_t>((pixels[i] + colourOfClass(category)[i % 3]) / 2);
        }
    }
    return result;
}

Svg wrapped(const std::string& body, SvgSize size)
{
    return {
        std::format(R"(<svg xmlns="http://www.w3.org/2000/svg" )"
                    R"(xmlns:xlink="http://www.w3.org/1999/xlink" width="{0}" height="{1}" )"
                    R"(viewBox="0 0 {0} {1}" font-family="sans-serif" font-size="12">{2}</svg>)",
                    size.width, size.height, body),
        size};
}

std::string drawBoxes(std::vector<ShownBox> boxes, double scale, SvgSize size, bool hasScores)
{
    std::ranges::stable_sort(boxes, {}, &ShownBox::mark); // the differences come on top
    std::string frames;
    std::string tags;
    for (const auto& [box, name, mark] : boxes) {
        const char* colour =
            mark == Mark::Same ? sameColour : (mark == Mark::Differs ? newColour : missingColour);
        const double left = std::max(box.left * scale, 1.0);
        const double top = std::max(box.top * scale, 1.0);
        frames += std::format(
            R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="none" stroke="{}" stroke-width="{}" {}/>)",
            left, top, std::max(((box.left + box.width) * scale) - left, 1.0),
            std::max(((box.top + box.height) * scale) - top, 1.0), colour,
            mark == Mark::Same ? 2 : 3,
            mark == Mark::Missing || box.isCrowd ? R"(stroke-dasharray="6 4")" : "");
        if (mark == Mark::Same && boxes.size() > mostNamedBoxes) {
            continue;
        }
        const std::string text =
            hasScores ? std::format("{} {:.0f}%", name, 100 * box.score) : name;
        const double width = 6 + (letterWidth * static_cast<double>(codePointsOf(text).size()));
        const double x = std::max(std::min(left - 1, size.width - width), 0.0);
        const double y = std::max(top - tagHeight, 0.0);
        tags += std::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{}" fill="{}"/>)"
                            R"(<text x="{:.1f}" y="{:.1f}" fill="{}">{}</text>)",
                            x, y, width, tagHeight, colour, x + 3, y + tagHeight - 3.5,
                            mark == Mark::Differs ? "#000000" : "#ffffff", escapedMarkup(text));
    }
    return frames + tags;
}

std::string markedSpan(const MarkedText& item)
{
    static const std::map<Mark, const char*> styles{
        {Mark::Differs, "background-color: #fbd98a; color: #000000"},
        {Mark::Missing, "color: #D55E00; text-decoration: line-through"}};
    return item.mark == Mark::Same ? escapedMarkup(item.text)
                                   : std::format(R"(<span style="{}">{}</span>)",
                                                 styles.at(item.mark), escapedMarkup(item.text));
}

std::string legendOfMasks(const ComparedSample& sample, const Comparison& comparison)
{
    std::set<int32_t> classes;
    std::vector<Tensor> masks{sample.view.annotation.mask};
    std::ranges::transform(sample.answers, std::back_inserter(masks), &Answer::mask);
    for (const Tensor& mask : masks) {
        if (mask.count() > 0) {
            classes.insert(mask.values<int32_t>().begin(), mask.values<int32_t>().end());
        }
    }
    classes.erase(ignoredPixel);
    std::string html;
    for (const int32_t category : classes | std::views::take(mostLegendEntries)) {
        const auto [red, green, blue] = colourOfClass(category);
        const bool isNamed = category < std::ssize(comparison.classNames);
        html += std::format(
            R"(<span style="color: #{:02x}{:02x}{:02x}">■</span>&nbsp;{} &nbsp; )", red, green,
            blue,
            escapedMarkup(isNamed ? comparison.classNames[category] : std::to_string(category)));
    }
    return html;
}

} // namespace

std::string pngOf(const Tensor& rgb)
{
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(rgb.shape()[1]),
                    .height = static_cast<png_uint_32>(rgb.shape()[0]),
                    .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, rgb.values<uint8_t>().data(), 0,
                                  nullptr) == 0) {
        throw std::runtime_error(image.message);
    }
    bytes.resize(size);
    return bytes;
}

std::vector<Svg> annotatedPhotos(const ComparedSample& sample, const Comparison& comparison,
                                 const Message::Language& language)
{
    const SampleView& view = sample.view;
    const Answer& reference = sample.answers.at(0);
    if (!view.image || (!reference.boxes && reference.mask.count() == 0)) {
        return {};
    }
    const Tensor photo = photoOf(view);
    // A small photo is enlarged, so that the names keep their size beside it.
    const int64_t longer = std::max(photo.shape()[0], photo.shape()[1]);
    const SvgSize size{static_cast<int>(photo.shape()[1] * shownMaskSide / longer),
                       static_cast<int>(photo.shape()[0] * shownMaskSide / longer)};
    const double scale = size.width / static_cast<double>(view.annotation.frame.photo.width);
    std::vector<Svg> panels;
    const auto add = [&](const Message& title, const std::vector<ShownBox>& boxes, bool hasScores,
                         const Tensor& mask, const Tensor& before) {
        const std::string body = std::format(
            R"svg(<text y="17" font-size="16" font-weight="bold" fill="{}">{}</text><g transform="translate(0 {})">)svg"
            R"(<image width="{}" height="{}" preserveAspectRatio="none" xlink:href="{}"/>{}</g>)",
            captionColour, escapedMarkup(title.text(language)), titleHeight, size.width,
            size.height,
            dataAddress("image/png", pngOf(mask.count() > 0 ? tinted(photo, mask, before) : photo)),
            drawBoxes(boxes, scale, size, hasScores));
        panels.push_back(wrapped(body, {size.width, size.height + titleHeight}));
    };
    for (size_t i = 0; i < sample.answers.size(); ++i) {
        const Answer& answer = sample.answers[i];
        add(Message::verbatim(comparison.models.at(i).label),
            answer.boxes.value_or(std::vector<ShownBox>()), true, answer.mask, reference.mask);
    }
    if (view.annotation.isLabelled) {
        add(msg("Labels"), view.boxes, false, view.annotation.mask, view.annotation.mask);
    }
    return panels;
}

Svg drawWaveform(const SampleView& view, SvgSize size, const Message::Language& language)
{
    constexpr double axisHeight = 16;
    float peak = 1e-9F;
    for (const auto& [low, high] : view.waveform) {
        peak = std::max({peak, -low, high});
    }
    const double middle = (size.height - axisHeight) / 2;
    const double step = size.width / static_cast<double>(view.waveform.size());
    std::string path;
    double x = step / 2;
    for (const auto& [low, high] : view.waveform) {
        path += std::format("M{:.1f} {:.1f}V{:.1f}", x, (middle * (1 - (high / peak))) - 0.4,
                            (middle * (1 - (low / peak))) + 0.4);
        x += step;
    }
    const std::string length = msg("%1 s").with(formatFixed(view.seconds, 1)).text(language);
    return wrapped(std::format(R"(<path d="{0}" stroke="#0072B2" stroke-width="{1:.2f}"/>)"
                               R"(<text y="{2}" fill="{3}">0</text>)"
                               R"(<text x="{4}" y="{2}" fill="{3}" text-anchor="end">{5}</text>)",
                               path, step * 1.1, size.height - 3, captionColour, size.width - 1,
                               escapedMarkup(length)),
                   size);
}

std::string markedAnswers(const ComparedSample& sample, const Comparison& comparison,
                          const Message::Language& language)
{
    const auto said = [&](const Message& text) { return escapedMarkup(text.text(language)); };
    const Answer& reference = sample.answers.at(0);
    if (reference.boxes) {
        return said(
            msg("Green boxes match the reference's. Orange ones are new, and dashed red ones "
                "are missing."));
    }
    if (reference.mask.count() > 0) {
        return legendOfMasks(sample, comparison) + "<br>" +
               said(msg("Red pixels differ from the reference's."));
    }
    std::string rows;
    std::string columns;
    for (size_t i = 0; i < sample.answers.size(); ++i) {
        const std::string name = "<b>" + escapedMarkup(comparison.models.at(i).label) + "</b>";
        std::vector<std::string> words;
        std::vector<std::string> neighbours;
        std::ranges::transform(sample.answers[i].words, std::back_inserter(words), markedSpan);
        std::ranges::transform(sample.answers[i].neighbours, std::back_inserter(neighbours),
                               markedSpan);
        if (!words.empty()) {
            rows += std::format(R"(<tr><td style="white-space: nowrap">{}</td><td>{}</td></tr>)",
                                name, join(words, " "));
        }
        if (!neighbours.empty()) {
            columns += std::format(
                R"(<td valign="top" width="{}%">{}<p style="margin: 3px 0">{}</p></td>)",
                100 / sample.answers.size(), name,
                join(neighbours, R"(</p><p style="margin: 3px 0">)"));
        }
    }
    if (!columns.empty()) {
        return said(msg("The nearest neighbours. New ones are highlighted, and lost ones are "
                        "struck out.")) +
               R"(<table cellpadding="4" width="100%"><tr>)" + columns + "</tr></table>";
    }
    return rows.empty() ? "" : R"(<table cellpadding="4">)" + rows + "</table>";
}

} // namespace bitpress
