#include "engine/reports/escaping.h"

#include <nlohmann/json.hpp>
#include <openssl/evp.h>

namespace bitpress {

std::string escapedMarkup(std::string_view text)
{
    using nlohmann::json;
    static const std::map<char, std::string> entities{
        {'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}, {'\'', "&#39;"}};
    const std::string valid =
        json::parse(json(text).dump(-1, ' ', false, json::error_handler_t::replace));
    std::string escaped;
    for (const char c : valid) {
        if (const auto entity = entities.find(c); entity != entities.end()) {
            escaped += entity->second;
        } else if (static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t') {
            escaped += "\uFFFD";
        } else {
            escaped += c;
        }
    }
    return escaped;
}

std::string inertInSpreadsheet(const std::string& text)
{
    const size_t first = text.find_first_not_of(' ');
    const bool acts = first != std::string::npos &&
                      std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos;
    return acts ? "'" + text : text;
}

std::string dataAddress(const std::string& mediaType, std::string_view bytes)
{
    std::string encoded(((bytes.size() + 2) / 3 * 4) + 1, '\0');
    encoded.resize(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(encoded.data()),
                                   reinterpret_cast<const unsigned char*>(bytes.data()),
                                   static_cast<int>(bytes.size())));
    return "data:" + mediaType + ";base64," + encoded;
}

} // namespace bitpress
