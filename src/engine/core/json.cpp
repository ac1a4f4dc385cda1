#include "engine/core/json.h"

#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/core/limits.h"
#include "engine/core/memory.h"
#include "engine/core/text.h"
#include "engine/core/unicode.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <set>

namespace bitpress {
namespace {

constexpr int64_t bytesPerParsedValue = 100;

/// A SAX pass that checks size, depth and optionally duplicate keys without building the document.
class Surveyor : public nlohmann::json_sax<Json> {
public:
    Surveyor(std::string where, bool refusesRepeats)
        : m_where(std::move(where)), m_refusesRepeats(refusesRepeats)
    {
    }

    void survey(std::string_view text)
    {
        requireWithin(Limit::DescriptionBytes, std::ssize(text), m_where);
        Json::sax_parse(text, this, Json::input_format_t::json, true, /*ignore_comments=*/true);
        requireMemory((m_values * bytesPerParsedValue) + std::ssize(text));
    }

    bool null() override { return count(); }
    bool boolean(bool) override { return count(); }
    bool number_integer(number_integer_t) override { return count(); }
    bool number_unsigned(number_unsigned_t) override { return count(); }
    bool number_float(number_float_t, const string_t&) override { return count(); }
    bool string(string_t&) override { return count(); }
    bool binary(binary_t&) override { return count(); }
    bool start_object(size_t) override { return open(); }
    bool start_array(size_t) override { return open(); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }
    bool parse_error(size_t, const std::string&, const Json::exception&) override { return false; }

    bool key(string_t& name) override
    {
        if (m_refusesRepeats && !m_keysByLevel.back().insert(name).second) {
            throw inputError(msg("%1 has the key %2 twice.").with(m_where, Json(name).dump()),
                             msg("Remove one of them."));
        }
        return true;
    }

private:
    bool count() { return ++m_values > 0; }

    bool open()
    {
        m_keysByLevel.emplace_back();
        requireWithin(Limit::Nesting, std::ssize(m_keysByLevel), m_where);
        return count();
    }

    bool close()
    {
        m_keysByLevel.pop_back();
        return true;
    }

    std::string m_where;
    bool m_refusesRepeats;
    std::vector<std::set<std::string>> m_keysByLevel;
    int64_t m_values = 0;
};

std::string readDescription(const fs::path& path)
{
    if (std::error_code ignored; fs::is_regular_file(path, ignored)) {
        requireWithin(Limit::DescriptionBytes, static_cast<int64_t>(fs::file_size(path)),
                      path.string());
    }
    return readFile(path);
}

} // namespace

Json readJsonFile(const fs::path& path)
{
    return parseJson(decodeText(readDescription(path), path), path.string());
}

Json parseJson(const std::string& text, const std::string& where)
{
    Surveyor(where, true).survey(text);
    try {
        return Json::parse(text, nullptr, true, /*ignore_comments=*/true);
    } catch (const Json::exception& error) {
        const std::string reason = error.what(); // "[json.exception.…] parse error at line …"
        throw inputError(
            msg("%1 is not valid JSON: %2.").with(where, reason.substr(reason.find("] ") + 2)),
            msg("Look for a missing or trailing comma, or quotes other than straight double "
                "ones."));
    }
}

Json parseStoredJson(std::string_view text, const std::string& where)
{
    checkJsonLimits(text, where);
    return Json::parse(text);
}

Json jsonObjectIn(const fs::path& file)
{
    try {
        Json json = fs::is_regular_file(file) ? parseStoredJson(readDescription(file), "") : Json();
        return json.is_object() ? std::move(json) : Json();
    } catch (const std::exception&) {
        return {};
    }
}

void checkJsonLimits(std::string_view text, const std::string& where)
{
    Surveyor(where, false).survey(text);
}

int64_t wholeNumberOf(const Json& json)
{
    const auto real = json.get<double>();
    const bool fits = json.is_number_float() ? real == std::floor(real) && std::abs(real) < 0x1p63
                                             : !json.is_number_unsigned() ||
                                                   std::in_range<int64_t>(json.get<uint64_t>());
    if (!fits) {
        throw std::out_of_range("it has " + json.dump() + " in place of a whole number");
    }
    return json.get<int64_t>();
}

std::string prettyJson(const Json& json)
{
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace bitpress
