#include "engine/core/unicode.h"

#include "engine/core/error.h"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/ucnv.h>

#include <algorithm>
#include <array>

namespace bitpress {
namespace {

std::string decode(std::string_view bytes, const std::filesystem::path& file, std::string encoding,
                   const Message& remedy)
{
    UErrorCode status = U_ZERO_ERROR;
    const std::string start(bytes.substr(0, 4));
    if (const char* marked = ucnv_detectUnicodeSignature(
            start.data(), static_cast<int32_t>(start.size()), nullptr, &status);
        marked != nullptr && std::string_view(marked) != "UTF-7") { // its mark is valid ASCII
        encoding = marked;
    }
    const icu::LocalUConverterPointer from(ucnv_open(encoding.c_str(), &status));
    const icu::LocalUConverterPointer to(ucnv_open("UTF-8", &status));
    if (U_FAILURE(status) != 0) {
        throw inputError(
            msg("There is no encoding called \"%1\".").with(encoding),
            msg("Give a name such as windows-1252, gbk or utf-16le%s.").pointingTo("encoding"));
    }
    ucnv_setToUCallBack(from.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                        &status);
    std::string text;
    std::array<char, 1 << 14> chunk{};
    std::array<UChar, 1 << 10> pivot{};
    UChar* pivotFrom = pivot.data();
    UChar* pivotTo = pivot.data();
    const char* source = bytes.data();
    for (status = U_BUFFER_OVERFLOW_ERROR; !bytes.empty() && status == U_BUFFER_OVERFLOW_ERROR;) {
        status = U_ZERO_ERROR;
        char* end = chunk.data();
        ucnv_convertEx(to.getAlias(), from.getAlias(), &end, chunk.data() + chunk.size(), &source,
                       bytes.data() + bytes.size(), pivot.data(), &pivotFrom, &pivotTo,
                       pivot.data() + pivot.size(), 0, 1, &status);
        text.append(chunk.data(), end);
    }
    if (!bytes.empty() && U_FAILURE(status) != 0) {
        const auto line = 1 +
                          std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r')) +
                          std::count(pivotFrom, pivotTo, u'\n');
        throw inputError(msg("%1, line %2: a byte is not valid %3.").with(file, line, encoding),
                         remedy);
    }
    constexpr std::string_view mark = "\uFEFF";
    size_t marks = 0;
    while (std::string_view(text).substr(marks).starts_with(mark)) {
        marks += mark.size();
    }
    return text.erase(0, marks);
}

} // namespace

std::string decodeText(std::string_view bytes, const std::filesystem::path& file)
{
    return decode(bytes, file, "UTF-8", msg("Save the file as UTF-8."));
}

std::string decodeText(std::string_view bytes, const std::filesystem::path& file,
                       const std::string& encoding)
{
    return decode(bytes, file, encoding.empty() ? "UTF-8" : encoding,
                  msg("Repair that line, save the file as UTF-8, or name its encoding, such as "
                      "windows-1252%s.")
                      .pointingTo("encoding"));
}

std::string composed(std::string_view text)
{
    UErrorCode status = U_ZERO_ERROR;
    std::string result;
    return icu::Normalizer2::getNFCInstance(status)
        ->normalize(icu::UnicodeString::fromUTF8(text), status)
        .toUTF8String(result);
}

std::string foldCase(std::string_view text)
{
    std::string folded;
    return composed(icu::UnicodeString::fromUTF8(text).foldCase().toUTF8String(folded));
}

std::u32string codePointsOf(std::string_view text)
{
    const icu::UnicodeString units = icu::UnicodeString::fromUTF8(text);
    std::u32string points;
    for (int32_t at = 0; at < units.length(); at = units.moveIndex32(at, 1)) {
        points += static_cast<char32_t>(units.char32At(at));
    }
    return points;
}

std::string withoutPunctuation(std::string_view text, std::string_view kept)
{
    const std::u32string exceptions = codePointsOf(kept);
    icu::UnicodeString rest;
    for (const char32_t written : codePointsOf(text)) {
        const char32_t letter = written == U'’' ? U'\'' : written;
        const auto point = static_cast<UChar32>(letter);
        const bool isDropped =
            u_ispunct(point) != 0 && exceptions.find(letter) == std::u32string::npos;
        if (u_isUWhiteSpace(point) != 0 || (isDropped && u_charType(point) == U_DASH_PUNCTUATION)) {
            rest += u' ';
        } else if (!isDropped) {
            rest += point;
        }
    }
    std::string result;
    return rest.toUTF8String(result);
}

} // namespace bitpress
