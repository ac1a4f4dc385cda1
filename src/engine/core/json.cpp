#include "engine/core/json.h"

#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/core/text.h"

#include <nlohmann/json.hpp>

#include <set>

namespace bitpress {

Json readJsonFile(const std::filesystem::path& path)
{
    return parseJson(decodeText(readFile(path)), path.string());
}

Json parseJson(const std::string& text, const std::string& where)
{
    std::vector<std::set<std::string>> openObjects;
    const auto refuseRepeats = [&](int, Json::parse_event_t event, const Json& parsed) {
        if (event == Json::parse_event_t::object_start) {
            openObjects.emplace_back();
        } else if (event == Json::parse_event_t::object_end) {
            openObjects.pop_back();
        } else if (event == Json::parse_event_t::key && !openObjects.back().insert(parsed).second) {
            throw inputError(msg("%1 has the key %2 twice.").with(where, parsed.dump()),
                             msg("Remove one of them."));
        }
        return true;
    };
    try {
        return Json::parse(text, refuseRepeats, true,
                           /*ignore_comments=*/true);
    } catch (const Json::exception& error) {
        const std::string reason = error.what(); // "[json.exception.…] parse error at line …"
        throw inputError(
            msg("%1 is not valid JSON: %2.").with(where, reason.substr(reason.find("] ") + 2)),
            msg("Look for a missing or trailing comma, or quotes other than straight double "
                "ones."));
    }
}

std::string prettyJson(const Json& json)
{
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace bitpress
